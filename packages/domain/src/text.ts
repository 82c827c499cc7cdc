import { invalidField } from "./errors.ts";

export function countCodePoints(text: string): number {
  return text.length - (text.match(/[\u{10000}-\u{10ffff}]/gu)?.length ?? 0);
}

/** Why PostgreSQL could not keep this text as it is, if so. */
export function storageProblem(text: string): string | undefined {
  if (text.includes("\0")) return "must not contain the NUL character";
  if (!text.isWellFormed()) return "must not contain half of a surrogate pair";
  return undefined;
}

/** Why this is not storable text of 1 to `maxLength` code points, if so. */
export function textProblem(text: string, maxLength: number): string | undefined {
  if (text === "") return "must not be empty";
  if (text.length > maxLength && countCodePoints(text) > maxLength) {
    return `must be at most ${maxLength} characters, but has ${countCodePoints(text)}`;
  }
  return storageProblem(text);
}

export function assertText(field: string, text: string, maxLength: number): void {
  const problem = textProblem(text, maxLength);
  if (problem) throw invalidField(field, problem);
}

/** As Threadline spells its ids. Any other text that a caller gives for one names nothing. */
export function isUuid(id: string): boolean {
  return /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/.test(id);
}
