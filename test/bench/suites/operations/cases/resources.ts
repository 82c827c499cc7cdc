import assert from "node:assert/strict";
import type { Comment } from "@threadline/domain";
import { RESOURCE_TYPE, SUBJECTS } from "../../../workload/comments.ts";
import { pickDistinct } from "../../../workload/random.ts";
import { type Case, caseOf, type Scene } from "../case.ts";
import { CALLER } from "../client.ts";

export const resourceCases: Case[] = [
  caseOf("countComments", { variant: "one, with unread" }, ({ workspace, resource }) => {
    const { resourceType, resourceId } = resource.ref;
    const unread = unreadBy(CALLER, resource.comments);
    return {
      input: { resourceType, resourceIds: [resourceId], unread: true },
      check: ({ counts }) => assert.deepEqual(counts, [{ resourceId, ...workspace.tallies.get(resourceId), unread }]),
    };
  }),

  caseOf("countComments", { variant: "200 resources", wholeWorkspace: true }, ({ workspace: { tallies }, random }) => {
    const resourceIds = pickDistinct([...tallies.keys()], 200, random);
    const expected = resourceIds.map((resourceId) => ({ resourceId, ...tallies.get(resourceId) }));
    return {
      input: { resourceType: RESOURCE_TYPE, resourceIds },
      check: ({ counts }) => assert.deepEqual(counts, expected),
    };
  }),

  caseOf("listResources", { variant: "first 50", wholeWorkspace: true }, ({ workspace: { tallies } }) => ({
    input: { limit: 50 },
    check({ resources }) {
      assert.equal(resources.length, 50);
      for (const { resourceId, comments, unresolved, lastActivityAt } of resources) {
        assert.deepEqual({ comments, unresolved, lastActivityAt }, tallies.get(resourceId));
      }
      const times = resources.map(({ lastActivityAt }) => lastActivityAt);
      assert.deepEqual(times, times.toSorted().reverse());
    },
  })),

  caseOf("describeResource", {}, ({ resource, round }) => {
    const input = { ...resource.ref, title: `Run ${round}`, url: `https://example.com/runs/${round}` };
    return { input, check: (answer) => assert.deepEqual(answer, input) };
  }),

  // In this order, as a marker only moves forward.
  markingRead("to the middle", (comments) => comments.length / 2),
  markingRead("to the end", (comments) => comments.length),

  caseOf("purgeResource", { once: true }, ({ resource, call }) => ({
    input: resource.ref,
    check: async () => assert.deepEqual((await call("listComments", resource.ref)).comments, []),
  })),
];

/** A new reader in each round, so that every request moves a marker. */
function markingRead(variant: string, countSeen: (comments: Comment[]) => number): Case {
  return caseOf("markResourceRead", { variant }, async (scene) => {
    const { ref, comments } = scene.resource;
    const subject = SUBJECTS[scene.round + 1] as string;
    const seen = countSeen(comments);
    const left = unreadBy(subject, comments.slice(seen));
    assert.ok((await askUnread(scene, subject)) > left, "The marker has nowhere to move.");
    return {
      input: { ...ref, commentId: seen < comments.length ? comments[seen - 1]?.id : undefined },
      subject,
      check: async () => assert.equal(await askUnread(scene, subject), left),
    };
  });
}

async function askUnread({ call, resource: { ref } }: Scene, subject: string): Promise<number> {
  const input = { resourceType: ref.resourceType, resourceIds: [ref.resourceId], unread: true };
  return Number((await call("countComments", input, subject)).counts[0]?.unread);
}

function unreadBy(subject: string, comments: Comment[]): number {
  return comments.reduce((count, { author }) => count + Number(author !== subject), 0);
}
