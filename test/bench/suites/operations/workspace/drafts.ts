import type { Comment } from "@threadline/domain";
import { timeOrderedUuid } from "../../../../../apps/server/src/time-ordered-uuid.ts";
import { COMMENTS_PER_RESOURCE, RESOURCE_TYPE, SUBJECTS, WORKSPACE } from "../../../workload/comments.ts";
import { type Random, seededRandom } from "../../../workload/random.ts";
import { chineseBody, commentBody } from "../../../workload/text.ts";
import { type Seeded, SHAPES, type Shape, SIZES } from "./workspace.ts";

/** The store refuses a reply that arrives with its parent, so a thread takes none for this many comments. */
export const REPLY_DELAY = 2_000;

const ORDINARY: Shape = { comments: COMMENTS_PER_RESOURCE, longThreadReplies: 0, resolveEvery: 1_000, activities: 0 };

interface Thread {
  id: string;
  slot: number;
  resolved: boolean;
}

interface Discussion {
  resourceId: string;
  shape: Shape;
  /** Staggers the resolved threads of ordinary resources. */
  offset: number;
  comments: number;
  longThreadReplies: number;
  threads: Thread[];
}

/** A second apart. Every resource's comments are spread over the whole history, so that its rows lie scattered. */
export function* draftComments(total: number): Generator<Seeded> {
  const random = seededRandom(20_240_102);
  const measured = SIZES.map((size) => discussion(size, SHAPES[size], 0));
  const ordinaryCount = Math.ceil((total - SHAPES.small.comments - SHAPES.large.comments) / ORDINARY.comments);
  const ordinary = Array.from({ length: ordinaryCount }, (_, index) => discussion(`run-${index}`, ORDINARY, index));
  const start = Date.now() - total * 1000;

  let turn = 0;
  for (let slot = 0; slot < total; slot++) {
    const due = measured.find(({ comments, shape }) => comments * total < (slot + 1) * shape.comments);
    const on = due ?? (ordinary[turn++ % ordinary.length] as Discussion);
    yield draft(on, slot, new Date(start + slot * 1000).toISOString(), random);
  }
}

function discussion(resourceId: string, shape: Shape, offset: number): Discussion {
  return { resourceId, shape, offset, comments: 0, longThreadReplies: 0, threads: [] };
}

function draft(on: Discussion, slot: number, at: string, random: Random): Seeded {
  const id = timeOrderedUuid();
  on.comments++;
  const parent = chooseParent(on, slot, random);
  const resolved = parent?.resolved ?? (on.offset + on.threads.length) % on.shape.resolveEvery === 1;
  if (!parent) on.threads.push({ id, slot, resolved });
  const comment: Comment = {
    id,
    tenant: WORKSPACE,
    resourceType: RESOURCE_TYPE,
    resourceId: on.resourceId,
    parentId: parent?.id,
    author: random.pick(SUBJECTS),
    body: random.fraction() < 0.05 ? chineseBody(random) : commentBody(random),
    mentions: random.fraction() < 0.1 ? [random.pick(SUBJECTS)] : undefined,
    metadata: !parent && on.threads.length % 3 === 0 ? { sheet: "Summary", row: on.threads.length } : undefined,
    reactions: [],
    version: 1,
    createdAt: at,
    updatedAt: at,
  };
  return { comment, resolved };
}

/** The long thread when it is due a reply; else, one time in three, any other. */
function chooseParent(on: Discussion, slot: number, random: Random): Thread | undefined {
  const takesReplies = (thread: Thread | undefined) => thread !== undefined && slot - thread.slot >= REPLY_DELAY;
  const [longThread] = on.threads;
  if (takesReplies(longThread) && on.longThreadReplies * on.shape.comments < on.comments * on.shape.longThreadReplies) {
    on.longThreadReplies++;
    return longThread;
  }
  const thread = random.pick(on.threads);
  return random.fraction() < 1 / 3 && thread !== longThread && takesReplies(thread) ? thread : undefined;
}
