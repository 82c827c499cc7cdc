import type { CommentOutline } from "../feature.ts";
import type { Lookup } from "../storage/table.ts";
import type { Write } from "../writer/write.ts";
import { type ParticipantRow, participants } from "./tables.ts";

export function participantsOf(resourceKey: string, threadId: string, subjects: string[]): Lookup<ParticipantRow>[] {
  return subjects.map((subject) => participants.byKey({ resourceKey, threadId, subject }));
}

/** Adds to a comment's thread those who are not among its `known` participants, and returns them. */
export function joinThread(
  tx: Write,
  { resourceKey, id, parentId: threadId = id }: CommentOutline,
  subjects: string[],
  since: number,
  known: ({ subject: string } | undefined)[],
): ParticipantRow[] {
  const joining = [...new Set(subjects)]
    .filter((subject) => !known.some((participant) => participant?.subject === subject))
    .map((subject) => ({ resourceKey, threadId, subject, since }));
  for (const row of joining) tx.insert(participants, row);
  return joining;
}
