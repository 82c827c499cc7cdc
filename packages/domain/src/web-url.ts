import { invalidField } from "./errors.ts";
import { LIMITS } from "./limits.ts";

/** Every URL that we store may end up in a link, where another scheme could run a script. */
export function isWebUrl(text: string): boolean {
  return text.length <= LIMITS.urlLength && /^https?:\/\/\S+$/i.test(text) && URL.canParse(text);
}

export function assertWebUrl(field: string, text: string | undefined): void {
  if (text !== undefined && !isWebUrl(text)) throw invalidField(field, "must be an http or https URL");
}
