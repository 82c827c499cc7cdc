import assert from "node:assert/strict";
import { REPOSITORIES } from "../../../workload/github/events.ts";
import { fullNameOf, FIRST_REPOSITORY as repositoryId } from "../../../workload/github/things.ts";
import { type Case, caseOf, type Scene } from "../case.ts";

const PAGE = 50;
const traits = { wholeWorkspace: true } as const;
const paged = { ...traits, variant: `first ${PAGE}` };

export const githubMirrorCases: Case[] = [
  caseOf("listGitHubRepositories", traits, () => ({
    input: {},
    check: ({ repositories }) => assert.equal(repositories.length, REPOSITORIES),
  })),

  caseOf("listGitHubItems", paged, () => ({
    input: { repositoryId, limit: PAGE },
    check: ({ items }) => assert.equal(items.filter((item) => item.repositoryId === repositoryId).length, PAGE),
  })),

  caseOf("listGitHubItems", { ...traits, variant: "merged, with a label" }, () => ({
    input: { repositoryId, merged: true, label: "bug" },
    check: ({ items }) => assert.ok(items.length > 0 && items.every((item) => item.merged)),
  })),

  caseOf("listGitHubComments", traits, async (scene) => {
    const { number } = await discussedItem(scene);
    return {
      input: { repositoryId, number },
      check: ({ comments }) => assert.ok(comments.length > 0 && comments.every((each) => each.number === number)),
    };
  }),

  caseOf("listGitHubPushes", paged, () => ({
    input: { limit: PAGE },
    check: ({ pushes }) => assert.equal(pushes.length, PAGE),
  })),

  caseOf("linkGitHubItem", {}, async (scene) => {
    const { number, url } = await discussedItem(scene);
    const { ref } = scene.resource;
    return {
      input: { ...ref, url },
      check: (item) => assert.deepEqual([item.repositoryId, item.number], [repositoryId, number]),
      undo: () => scene.call("unlinkGitHubItem", { ...ref, repositoryId, number }),
    };
  }),

  caseOf("unlinkGitHubItem", {}, async (scene) => {
    const { number, url } = await discussedItem(scene);
    const { ref } = scene.resource;
    await scene.call("linkGitHubItem", { ...ref, url });
    return { input: { ...ref, repositoryId, number }, check: (answer) => assert.equal(answer, undefined) };
  }),
];

async function discussedItem({ call }: Scene): Promise<{ number: number; url: string }> {
  for (const { number } of (await call("listGitHubItems", { repositoryId, state: "closed", limit: 10 })).items) {
    const { comments } = await call("listGitHubComments", { repositoryId, number });
    if (comments.length >= 5) return { number, url: `https://github.com/${fullNameOf(repositoryId)}/issues/${number}` };
  }
  throw new Error("No recent item has five comments.");
}
