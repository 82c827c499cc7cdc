import type { CreateComment } from "@threadline/application";
import { timeOrderedUuid } from "../../../../../apps/server/src/time-ordered-uuid.ts";
import { COMMENTS_PER_RESOURCE, RESOURCE_TYPE, SUBJECTS } from "../../../workload/comments.ts";
import { type Random, seededRandom } from "../../../workload/random.ts";
import { WRITES_AT_ONCE } from "../../../workload/seed-with-use-cases.ts";
import { chineseBody, commentBody } from "../../../workload/text.ts";
import { SHAPES, type Shape, SIZES } from "./workspace.ts";

const ORDINARY: Shape = {
  comments: COMMENTS_PER_RESOURCE,
  longThreadReplies: 0,
  resolveEvery: 1_000,
  activities: 0,
  reactions: 0,
};

export interface Draft extends CreateComment {
  id: string;
  author: string;
  /** Whether its thread will be. */
  resolved: boolean;
}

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

/** Every resource's comments are spread over the whole history, so that its rows lie scattered. */
export function* draftComments(total: number): Generator<Draft> {
  const random = seededRandom(20_240_102);
  const measured = SIZES.map((size) => discussion(size, SHAPES[size], 0));
  const ordinaryCount = Math.ceil((total - SHAPES.small.comments - SHAPES.large.comments) / ORDINARY.comments);
  const ordinary = Array.from({ length: ordinaryCount }, (_, index) => discussion(`run-${index}`, ORDINARY, index));

  let turn = 0;
  for (let slot = 0; slot < total; slot++) {
    const due = measured.find(({ comments, shape }) => comments * total < (slot + 1) * shape.comments);
    const on = due ?? (ordinary[turn++ % ordinary.length] as Discussion);
    yield draft(on, slot, random);
  }
}

function discussion(resourceId: string, shape: Shape, offset: number): Discussion {
  return { resourceId, shape, offset, comments: 0, longThreadReplies: 0, threads: [] };
}

function draft(on: Discussion, slot: number, random: Random): Draft {
  const id = timeOrderedUuid();
  on.comments++;
  const parent = chooseParent(on, slot, random);
  const resolved = parent?.resolved ?? (on.offset + on.threads.length) % on.shape.resolveEvery === 1;
  if (!parent) on.threads.push({ id, slot, resolved });
  return {
    id,
    resolved,
    resourceType: RESOURCE_TYPE,
    resourceId: on.resourceId,
    parentId: parent?.id,
    author: random.pick(SUBJECTS),
    body: random.fraction() < 0.05 ? chineseBody(random) : commentBody(random),
    mentions: random.fraction() < 0.1 ? [random.pick(SUBJECTS)] : [],
    metadata: !parent && on.threads.length % 3 === 0 ? { sheet: "Summary", row: on.threads.length } : undefined,
  };
}

/** The long thread when it is due a reply; else, one time in three, any other. */
function chooseParent(on: Discussion, slot: number, random: Random): Thread | undefined {
  // A reply must not be posted together with its thread.
  const takesReplies = (thread: Thread | undefined) => thread !== undefined && slot - thread.slot >= WRITES_AT_ONCE;
  const [longThread] = on.threads;
  if (takesReplies(longThread) && on.longThreadReplies * on.shape.comments < on.comments * on.shape.longThreadReplies) {
    on.longThreadReplies++;
    return longThread;
  }
  const thread = random.pick(on.threads);
  return random.fraction() < 1 / 3 && thread !== longThread && takesReplies(thread) ? thread : undefined;
}
