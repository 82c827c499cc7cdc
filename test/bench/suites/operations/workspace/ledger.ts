import assert from "node:assert/strict";
import type { Comment } from "@threadline/domain";
import { RESOURCE_TYPE } from "../../../workload/comments.ts";
import { matcherOf, SEARCH_PAGE, SEARCHES } from "./searches.ts";
import { type Resource, type Seeded, SHAPES, type Size, type Tally, type Workspace } from "./workspace.ts";

export type Ledger = ReturnType<typeof createLedger>;

/** Keeps what is needed to check answers, as a million comments are too many to keep whole. */
export function createLedger() {
  const measured: Record<Size, Seeded[]> = { small: [], large: [] };
  const tallies = new Map<string, Tally>();
  const searches = Object.values(SEARCHES)
    .flat()
    .map((search) => ({ search, matches: matcherOf(search), ids: [] as string[] }));

  return {
    note(seeded: Seeded): void {
      const { id, resourceId, parentId, createdAt } = seeded.comment;
      measured[resourceId as Size]?.push(seeded);

      const { comments = 0, unresolved = 0 } = tallies.get(resourceId) ?? {};
      const opened = parentId || seeded.resolved ? 0 : 1;
      tallies.set(resourceId, { comments: comments + 1, unresolved: unresolved + opened, lastActivityAt: createdAt });

      for (const { matches, ids } of searches) {
        if (matches(seeded) && ids.push(id) > SEARCH_PAGE) ids.shift();
      }
    },

    longThreadId: () => measured.large[0]?.comment.id,

    workspace: (): Workspace => ({
      resources: { small: resourceOf("small", measured.small), large: resourceOf("large", measured.large) },
      tallies,
      found: new Map(searches.map(({ search, ids }) => [search, ids.toReversed()])),
    }),
  };
}

function resourceOf(size: Size, seeded: Seeded[]): Resource {
  const comments = seeded.map(({ comment }) => comment);
  const longThread = comments[0] as Comment;
  const longThreadReplies = comments.filter(({ parentId }) => parentId === longThread.id);
  assert.equal(comments.length, SHAPES[size].comments);
  assert.equal(longThreadReplies.length, SHAPES[size].longThreadReplies);
  return {
    ref: { resourceType: RESOURCE_TYPE, resourceId: size },
    comments,
    resolved: seeded.filter(({ resolved }) => resolved).map(({ comment }) => comment),
    threads: comments.filter(({ parentId }) => !parentId),
    longThread,
    longThreadReplies,
  };
}
