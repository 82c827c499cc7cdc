import { randomUUID } from "node:crypto";
import { COMMENTS_PER_RESOURCE, nameOf, RESOURCE_TYPE, SUBJECTS } from "../../workload/comments.ts";
import { createHistory } from "../../workload/github/events.ts";
import { SMALL } from "../../workload/github/shapes.ts";
import { seededRandom } from "../../workload/random.ts";
import { comment, importRecords, nextTime, notification, reaction } from "../../workload/records.ts";
import { chineseBody, commentBody } from "../../workload/text.ts";

export const MIRROR_EVENTS = 20_000;
export const MEMBERS = SUBJECTS.map((subject) => ({ subject, name: nameOf(subject) }));

const SHAPES = [
  { name: "small", comments: 50, replies: 20, reactions: 20, resolveEvery: 3, activities: 5, inbox: 100 },
  { name: "large", comments: 50_000, replies: 5_000, reactions: 1_000, resolveEvery: 50, activities: 500, inbox: 1e5 },
];

const ON_MEASURED_RESOURCES = SHAPES.reduce((sum, { comments }) => sum + comments, 0);

export interface Resource {
  shape: (typeof SHAPES)[number];
  ref: { resourceType: string; resourceId: string };
  /** Oldest first. The first is the long thread, which has all the replies and reactions. */
  commentIds: string[];
  /** Has an unread notification for each comment. */
  follower: string;
  /** Has `shape.inbox` of them, spread over other resources. */
  reader: string;
}

/** Gives the small resource and the large one. */
export async function seedWorkspace(origin: string, comments: number): Promise<Resource[]> {
  const resources = SHAPES.map((shape) => ({
    shape,
    ref: { resourceType: RESOURCE_TYPE, resourceId: shape.name },
    commentIds: [],
    follower: `follower-of-${shape.name}`,
    reader: `reader-of-${shape.name}`,
  }));
  await importRecords(origin, discussions(resources, comments));
  await importRecords(origin, githubEvents());
  return resources;
}

/** Every resource's comments are spread over the whole history, so that its rows lie scattered. */
function* discussions(resources: Resource[], total: number): Generator<object> {
  const random = seededRandom(20_240_102);
  const otherResources = Math.ceil((total - ON_MEASURED_RESOURCES) / COMMENTS_PER_RESOURCE);
  for (let place = 1, others = 0; place <= total; place++) {
    const content = {
      author: random.pick(SUBJECTS),
      body: random.fraction() < 0.05 ? chineseBody(random) : commentBody(random),
      mentions: random.fraction() < 0.1 ? [random.pick(SUBJECTS)] : undefined,
    };
    const due = resources.find(({ commentIds, shape }) => commentIds.length * total < place * shape.comments);
    if (due) yield* nextComment(due, content);
    else yield* otherComment(resources, others++ % otherResources, { ...content, ...resolvedIf(place % 997 === 0) });
  }
  for (const { commentIds, shape } of resources) {
    yield* SUBJECTS.slice(0, shape.reactions).map((subject) => reaction(commentIds[0] as string, subject));
  }
}

function* nextComment({ shape, ref, commentIds, follower }: Resource, content: object): Generator<object> {
  const index = commentIds.length;
  const isReply = (index * shape.replies) % shape.comments >= shape.comments - shape.replies;
  const resolution = resolvedIf(index % shape.resolveEvery === 1);
  const anchor = index % 10 === 3 ? { kind: "element", id: `cell-${index}` } : undefined;
  // Few people reply, so that one more reply does not notify everybody.
  const reply = { parentId: commentIds[0], author: SUBJECTS[index % 20] };
  const record = comment(
    shape.name,
    isReply ? reply : { ...content, ...resolution, anchor, metadata: { line: index } },
  );
  commentIds.push(record.id);
  yield* [record, notification(record.id, follower)];
  if (index % (shape.comments / shape.activities) > 0) return;
  const activity = { id: randomUUID(), seq: 0, kind: "published", text: "published", occurredAt: nextTime() };
  yield { type: "activity", ...ref, ...activity };
}

function otherComment(resources: Resource[], index: number, content: object): object[] {
  const record = comment(`run-${index}`, content);
  const notified = resources.filter(({ shape }) => index * COMMENTS_PER_RESOURCE < shape.inbox);
  return [record, ...notified.map(({ reader }) => notification(record.id, reader))];
}

function resolvedIf(isResolved: boolean): object {
  return isResolved ? { resolvedBy: "ana", resolvedAt: nextTime() } : {};
}

function* githubEvents(): Generator<object> {
  const history = createHistory(SMALL);
  while (history.made.events < MIRROR_EVENTS) {
    const { deliveryId: id, name, payload, ...origin } = history.next();
    const outcome = { status: "applied", errors: [] };
    yield {
      type: "githubEvent",
      id,
      event: `webhook.${name}`,
      payload: JSON.stringify(payload),
      ...origin,
      ...outcome,
    };
  }
}
