import { COMMENTS_PER_RESOURCE, RESOURCE_IDS, SUBJECTS } from "../../workload/comments.ts";
import { type Random, seededRandom } from "../../workload/random.ts";
import { commentBody } from "../../workload/text.ts";

export interface Draft {
  resourceId: string;
  parentId: string | undefined;
  author: string;
  body: string;
}

export interface SeededComment extends Draft {
  id: string;
}

/** Each resource's comments, oldest first. */
export type Seeded = Map<string, SeededComment[]>;

/** Stores the drafts, and gives their ids in the same order. */
export type StoreDrafts = (drafts: Draft[]) => Promise<string[]>;

/** Adds one comment to every resource in each round, so that a resource's rows lie scattered, as real ones do. */
export async function seedComments(store: StoreDrafts): Promise<Seeded> {
  const random = seededRandom(20_240_101);
  const seeded: Seeded = new Map(RESOURCE_IDS.map((resourceId) => [resourceId, []]));
  for (let round = 0; round < COMMENTS_PER_RESOURCE; round++) {
    const drafts = RESOURCE_IDS.map((resourceId) => draftComment(resourceId, seeded, random));
    const ids = await store(drafts);
    for (const [index, draft] of drafts.entries()) {
      seeded.get(draft.resourceId)?.push({ ...draft, id: ids[index] as string });
    }
  }
  return seeded;
}

/** One time in three, a reply to one of the resource's threads. */
export function draftComment(resourceId: string, seeded: Seeded, random: Random): Draft {
  const roots = (seeded.get(resourceId) ?? []).filter((comment) => !comment.parentId);
  const isReply = roots.length > 0 && random.fraction() < 1 / 3;
  return {
    resourceId,
    parentId: isReply ? random.pick(roots).id : undefined,
    author: random.pick(SUBJECTS),
    body: commentBody(random),
  };
}
