import type { Member } from "@threadline/domain";
import type { Reader } from "../storage/reader.ts";
import { members } from "./tables.ts";

/** Those of the subjects who are members, by subject. */
export async function getMembers(rows: Reader, subjects: Iterable<string>): Promise<Member[]> {
  const found = await rows.getAll([...new Set(subjects)].sort().map((subject) => members.byKey({ subject })));
  return found.map(({ subject, name, picture, agent }) => ({ subject, name, picture, agent }));
}
