import { COMMENTS_PER_RESOURCE, nameOf, RESOURCE_TYPE, SUBJECTS } from "../../workload/comments.ts";
import { createHistory } from "../../workload/github/events.ts";
import { SMALL } from "../../workload/github/shapes.ts";
import { seededRandom } from "../../workload/random.ts";
import { comment, importRecords, nextTime, notification, reaction } from "../../workload/records.ts";

export const MIRROR_EVENTS = 5_000;
export const MEMBERS = SUBJECTS.map((subject) => ({ subject, name: nameOf(subject) }));

const SHAPES = [
  { name: "small", comments: 50, replies: 20, reactions: 20 },
  { name: "large", comments: 50_000, replies: 5_000, reactions: 1_000 },
];

export interface Resource {
  shape: (typeof SHAPES)[number];
  ref: { resourceType: string; resourceId: string };
  /** Oldest first. The first is the long thread, which has all the replies and reactions. */
  commentIds: string[];
  /** Has an unread notification for each comment. */
  follower: string;
}

/** Gives the small resource and the large one. */
export async function seedWorkspace(origin: string, comments: number): Promise<Resource[]> {
  const resources = SHAPES.map((shape) => ({
    shape,
    ref: { resourceType: RESOURCE_TYPE, resourceId: shape.name },
    commentIds: [],
    follower: `follower-of-${shape.name}`,
  }));
  await importRecords(origin, discussions(resources, comments));
  await importRecords(origin, githubEvents());
  return resources;
}

/** Every resource's comments are spread over the whole history, so that its rows lie scattered. */
function* discussions(resources: Resource[], total: number): Generator<object> {
  const random = seededRandom(20_240_102);
  for (let place = 1; place <= total; place++) {
    const people = { author: random.pick(SUBJECTS), mentions: place % 10 === 0 ? ["ana"] : undefined };
    const due = resources.find(({ commentIds, shape }) => commentIds.length * total < place * shape.comments);
    if (due) yield* nextComment(due, people);
    else yield comment(`run-${place % Math.ceil(total / COMMENTS_PER_RESOURCE)}`, people);
  }
  for (const { commentIds, shape } of resources) {
    yield* SUBJECTS.slice(0, shape.reactions).map((subject) => reaction(commentIds[0] as string, subject));
  }
}

function nextComment({ shape, commentIds, follower }: Resource, people: object): object[] {
  const index = commentIds.length;
  const isReply = (index * shape.replies) % shape.comments >= shape.comments - shape.replies;
  const resolution = index % 7 === 1 && { resolvedBy: "ana", resolvedAt: nextTime() };
  // Few people reply, so that one more reply does not notify everybody.
  const reply = { parentId: commentIds[0], author: SUBJECTS[index % 20] };
  const record = comment(shape.name, isReply ? reply : { ...people, ...resolution, metadata: { line: index } });
  commentIds.push(record.id);
  return [record, notification(record.id, follower)];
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
