import assert from "node:assert/strict";
import type { Call } from "../../load/apply-load.ts";
import { RESOURCE_IDS, RESOURCE_TYPE, SUBJECTS, WORKSPACE } from "../../workload/comments.ts";
import { pickDistinct, type Random } from "../../workload/random.ts";
import type { Api, Comment } from "./api.ts";
import { type Draft, draftComment } from "./seed.ts";

const RESOURCES_PER_COUNT = 50;

/** Asks for the oldest 50, so that pages stay the same size on both sides however fast each one writes. */
export function listCall(api: Api, random: Random): Call {
  const resourceId = random.pick(RESOURCE_IDS);
  const { request, read } = api.list(resourceId, random.pick(SUBJECTS));
  return {
    request,
    commentsAdded: 0,
    read(answer) {
      const comments = read(answer);
      const expected = api.seeded.get(resourceId) ?? [];
      assert.deepEqual(
        comments.map(({ id }) => id),
        expected.map(({ id }) => id),
      );
      for (const [index, draft] of expected.entries()) assertMatches(comments[index] as Comment, draft);
    },
  };
}

export function createCall(api: Api, random: Random): Call {
  const draft = draftComment(random.pick(RESOURCE_IDS), api.seeded, random);
  const { request, read } = api.create(draft);
  return { request, commentsAdded: 1, read: (answer) => assertMatches(read(answer), draft) };
}

export function countsCall(api: Api, random: Random): Call {
  const resourceIds = pickDistinct(RESOURCE_IDS, RESOURCES_PER_COUNT, random);
  const { request, read } = api.counts(resourceIds, random.pick(SUBJECTS));
  return {
    request,
    commentsAdded: 0,
    read(answer) {
      const counts = read(answer);
      assert.deepEqual(
        counts.map(({ resourceId }) => resourceId),
        resourceIds,
      );
      for (const count of counts) {
        const comments = api.seeded.get(count.resourceId) ?? [];
        assert.equal(count.comments, comments.length);
        assert.equal(count.unresolved, comments.filter(({ parentId }) => !parentId).length);
        assert.ok(Date.parse(count.lastActivityAt) > 0, "A count has no time of last activity.");
      }
    },
  };
}

function assertMatches(comment: Comment, draft: Draft): void {
  assert.equal(comment.tenant, WORKSPACE);
  assert.equal(comment.resourceType, RESOURCE_TYPE);
  assert.equal(comment.resourceId, draft.resourceId);
  assert.equal(comment.parentId ?? undefined, draft.parentId);
  assert.equal(comment.author, draft.author);
  assert.equal(comment.body, draft.body);
  assert.ok(comment.id, "A comment has no id.");
  assert.ok(Date.parse(comment.createdAt) <= Date.parse(comment.updatedAt), "A comment's times are wrong.");
}
