import type { Member } from "@threadline/domain";
import type { Reader } from "../storage/reader.ts";
import { members } from "./tables.ts";

/** Profiles that have been looked up already. A subject who is no member has none. */
export type KnownMembers = ReadonlyMap<string, Member | undefined>;

/** Those of the subjects who are members, by subject. */
export async function getMembers(rows: Reader, subjects: Iterable<string>, known?: KnownMembers): Promise<Member[]> {
  const wanted = [...new Set(subjects)].sort();
  const found = await rows.getAll(
    wanted.filter((subject) => !known?.has(subject)).map((subject) => members.byKey({ subject })),
  );
  const loaded = new Map(
    found.map(({ subject, name, picture, agent }) => [subject, { subject, name, picture, agent }]),
  );
  return wanted.map((subject) => known?.get(subject) ?? loaded.get(subject)).filter((member) => member !== undefined);
}
