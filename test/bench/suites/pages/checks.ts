import assert from "node:assert/strict";
import type { Comment, Output } from "@threadline/contracts";
import { nameOf } from "../../workload/comments.ts";
import { INBOX_PAGE, type Person, TIMELINE_PAGE } from "./api.ts";
import { type Draft, RESOURCE_IDS, type Workspace } from "./workspaces.ts";

// Where posts run beside the reads, an answer may hold more than was seeded. Its seeded part must still be right.

export function checkTimeline(
  { entries, members, readUpTo }: Output<"getTimeline">,
  { workspace, subject }: Person,
  resourceId: string,
  mayHaveGrown: boolean,
): void {
  const seeded = new Map(workspace.comments.map((comment) => [comment.id, comment]));
  const shown = entries.flatMap((entry) => (entry.type === "thread" ? [entry.comment, ...entry.replies] : []));
  for (const comment of shown) {
    if (!mayHaveGrown || seeded.has(comment.id)) checkComment(comment, workspace, seeded.get(comment.id));
    assert.equal(members.find((member) => member.subject === comment.author)?.name, nameOf(comment.author));
  }

  const expected = (workspace.threads.get(resourceId) ?? []).flatMap((thread) => [
    thread.id,
    ...workspace.comments.filter(({ parentId }) => parentId === thread.id).map(({ id }) => id),
  ]);
  const found = shown.map(({ id }) => id).filter((id) => seeded.has(id));
  const pushedOff = entries.length === TIMELINE_PAGE ? expected.length - found.length : 0;
  assert.deepEqual(found, expected.slice(pushedOff));

  const marker = workspace.markers.get(subject);
  if (marker?.resourceId === resourceId) assert.ok(Date.parse(readUpTo ?? "") >= Date.parse(marker.createdAt));
}

export function checkInbox(
  { notifications, unreadCount }: Output<"listNotifications">,
  { workspace, subject }: Person,
  mayHaveGrown: boolean,
): void {
  const seeded = workspace.notifications.filter(({ recipient }) => recipient === subject).reverse();
  const added = unreadCount - seeded.length;
  assert.ok(mayHaveGrown ? added >= 0 : added === 0, `${unreadCount} are unread, of ${seeded.length} seeded.`);
  assert.deepEqual(
    notifications.slice(added).map(({ kind, link, actor }) => [kind, link.commentId, actor.name]),
    seeded
      .slice(0, Math.max(0, INBOX_PAGE - added))
      .map(({ kind, comment }) => [kind, comment.id, nameOf(comment.author)]),
  );
  for (const { preview } of notifications) assert.ok(preview.length > 100, `A preview is cut short: ${preview}`);
}

export function checkCounts(
  { counts }: Output<"countComments">,
  { workspace, subject }: Person,
  mayHaveGrown: boolean,
): void {
  const found = counts.filter(({ comments }) => comments > 0);
  assert.deepEqual(found.map(({ resourceId }) => resourceId).sort(), RESOURCE_IDS);
  const marker = workspace.markers.get(subject);
  for (const count of found) {
    const seeded = workspace.comments.filter(({ resourceId }) => resourceId === count.resourceId);
    const readUpTo = marker?.resourceId === count.resourceId ? marker.createdAt : "";
    const added = mayHaveGrown ? Math.max(0, count.comments - seeded.length) : 0;
    const expected = {
      comments: seeded.length,
      unresolved: seeded.filter(({ parentId }) => !parentId).length,
      unread: seeded.filter(({ author, createdAt }) => author !== subject && createdAt > readUpTo).length,
    };
    for (const field of ["comments", "unresolved", "unread"] as const) {
      const excess = (count[field] as number) - expected[field];
      assert.ok(excess >= 0 && excess <= added, `${JSON.stringify(count)} is not ${JSON.stringify(expected)}.`);
    }
  }
}

export function checkComment(comment: Comment, workspace: Workspace, draft: Draft | undefined): void {
  assert.deepEqual(
    [
      comment.tenant,
      comment.resourceId,
      comment.parentId ?? undefined,
      comment.author,
      comment.body,
      comment.mentions ?? [],
    ],
    [workspace.name, draft?.resourceId, draft?.parentId, draft?.author, draft?.body, draft?.mentions],
  );
}

export function checkReaction(comment: Comment, id: string, emoji: string): void {
  assert.equal(comment.id, id);
  assert.ok(
    comment.reactions.some((reaction) => reaction.emoji === emoji),
    "The reaction is missing.",
  );
}
