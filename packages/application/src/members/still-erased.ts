import type { MemberStatus } from "@threadline/domain";
import type { Reader } from "../storage/reader.ts";
import { members } from "./tables.ts";

/** Those who were erased and have not come back since. Nothing that is written may name them again. */
export async function stillErased(
  rows: Reader,
  subjects: string[],
  statuses: (MemberStatus | undefined)[],
): Promise<Set<string>> {
  const erased = new Set(subjects.filter((_subject, index) => statuses[index]?.erasedAt));
  if (erased.size === 0) return erased;
  const returned = await rows.getAll([...erased].map((subject) => members.byKey({ subject })));
  for (const { subject } of returned) erased.delete(subject);
  return erased;
}
