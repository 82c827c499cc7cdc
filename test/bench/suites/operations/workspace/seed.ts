import {
  addReaction,
  type Context,
  createComment,
  postActivity,
  resolveThread,
  setFollow,
} from "@threadline/application";
import type { Comment, FollowState } from "@threadline/domain";
import type { Connection } from "@threadline/persistence-pg";
import { formatNumber, reportProgress } from "../../../report.ts";
import { RESOURCE_TYPE, SUBJECTS } from "../../../workload/comments.ts";
import { createHistory } from "../../../workload/github/events.ts";
import { seedLog } from "../../../workload/github/seed-log.ts";
import { SMALL } from "../../../workload/github/shapes.ts";
import { callerOf, seedWithUseCases, WRITES_AT_ONCE } from "../../../workload/seed-with-use-cases.ts";
import { type Draft, draftComments } from "./drafts.ts";
import { createLedger, type Ledger } from "./ledger.ts";
import { followerOf, type Resource, SEEDED_EMOJI, SHAPES, type Shape, SIZES, type Workspace } from "./workspace.ts";

export const MIRROR_EVENTS = 20_000;

export function seedWorkspace(connection: Connection, total: number): Promise<Workspace> {
  return seedWithUseCases(connection, async (context) => {
    for (const resourceId of SIZES) {
      const follow = { resourceType: RESOURCE_TYPE, resourceId, state: "following" } as const;
      await setFollow(context, callerOf(followerOf(resourceId)), follow);
    }
    const ledger = createLedger();
    await addComments(context, total, ledger);
    const workspace = ledger.workspace();
    for (const size of SIZES) await addActivitiesAndReactions(context, workspace.resources[size], SHAPES[size]);
    await seedLog(context.stores.mirror, createHistory(SMALL), MIRROR_EVENTS);
    return workspace;
  });
}

async function addComments(context: Context, total: number, ledger: Ledger): Promise<void> {
  const drafts = draftComments(total);
  const toResolve: Comment[] = [];
  let mutedId: string | undefined;
  for (let added = 0; added < total; added += WRITES_AT_ONCE) {
    const batch = Array.from({ length: Math.min(WRITES_AT_ONCE, total - added) }, () => drafts.next().value as Draft);
    const posting = batch.map(async ({ id, author, resolved, ...input }) => {
      const comment = await createComment({ ...context, ids: { next: () => id } }, callerOf(author), input);
      return { comment, resolved };
    });
    for (const seeded of await Promise.all(posting)) {
      ledger.note(seeded);
      if (seeded.resolved && !seeded.comment.parentId) toResolve.push(seeded.comment);
    }
    // The long thread's 5,000 replies would each notify up to 1,000 people: four times as many rows as the comments.
    if (!mutedId) {
      mutedId = ledger.longThreadId();
      await chooseForEveryone(context, mutedId, "muted");
    }
    if ((added + WRITES_AT_ONCE) % 100_000 === 0) reportProgress(`Seeded ${formatNumber(added + WRITES_AT_ONCE)}`);
  }
  await chooseForEveryone(context, mutedId, undefined);
  for (const { id, author } of toResolve) await resolveThread(context, callerOf(author), { id });
}

function chooseForEveryone(context: Context, threadId: string | undefined, state: FollowState | undefined) {
  const choice = { resourceType: RESOURCE_TYPE, resourceId: "large", threadId, state };
  return Promise.all(SUBJECTS.map((subject) => setFollow(context, callerOf(subject), choice)));
}

async function addActivitiesAndReactions(context: Context, resource: Resource, shape: Shape): Promise<void> {
  const { ref, comments, longThread } = resource;
  for (let index = 0; index < shape.activities; index++) {
    const { author: actor, createdAt } = comments[Math.floor((index * comments.length) / shape.activities)] as Comment;
    const activity = {
      kind: "version_published",
      actor,
      text: `published version ${index + 1}`,
      occurredAt: createdAt,
    };
    await postActivity(context, callerOf(actor), { ...ref, ...activity });
  }
  for (const subject of SUBJECTS.slice(0, shape.reactions)) {
    await addReaction(context, callerOf(subject), { id: longThread.id, emoji: SEEDED_EMOJI });
  }
}
