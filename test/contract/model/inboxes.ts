import { SUBJECTS } from "./steps.ts";
import type { Team } from "./team.ts";

/** Everybody's notifications, without the ids and times that depend on when the feed ran. */
export async function inboxesOf(team: Team) {
  const edits = (await team.stores.changes.read(team.workspace, 0, 10_000)).filter(
    ({ kind }) => kind === "comment.edited",
  );
  const lines: string[] = [];
  for (const subject of SUBJECTS) {
    for (const { kind, link, readAt } of (await team.read(team.caller(subject), "listNotifications")).notifications) {
      // A marker does not say whether it was set before an edit or after it, so a late feed leaves those unread.
      const isOfEdit = edits.some(
        ({ commentId, mentioned }) => commentId === link.commentId && mentioned?.includes(subject),
      );
      const state = readAt ? "read" : "unread";
      lines.push(`${subject} ${link.commentId} ${kind} ${isOfEdit ? "of an edit" : state}`);
    }
  }
  return lines.sort();
}
