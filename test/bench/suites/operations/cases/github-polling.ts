import assert from "node:assert/strict";
import { startFakeGitHub } from "../../../../github/fake/fake-github.ts";
import { until } from "../../../until.ts";
import { type Case, caseOf } from "../case.ts";
import type { Call } from "../client.ts";

const traits = { wholeWorkspace: true } as const;
const fullName = "acme/polled";

const github = await startFakeGitHub();
github.limits.anonymous = 1_000_000;
// Clear of the ids in the seeded mirror.
const repositoryId = Object.assign(github.world.addRepository(fullName), { id: 2_000_000_001 }).id;

/** The server that runs these cases needs this, or it would call the real GitHub. */
export const fakeGitHubEnv = { THREADLINE_GITHUB_API_URL: github.url };

async function addAndSettle(call: Call): Promise<void> {
  await call("addGitHubRepository", { fullName });
  await until("polling and enrichment are idle", async () => {
    const { sources, enrichment } = await call("getGitHubStatus", {});
    return !enrichment.pending && sources.every(({ backfilling }) => !backfilling);
  });
}

export const githubPollingCases: Case[] = [
  caseOf("listGitHubRuns", traits, async ({ call, round }) => {
    if (round === 0) await addAndSettle(call);
    return { input: {}, check: ({ runs }) => assert.equal(runs.at(-1)?.status, "succeeded") };
  }),

  caseOf("addGitHubRepository", { ...traits, variant: "already a source" }, async ({ call, round }) => {
    if (round === 0) await addAndSettle(call);
    return { input: { fullName }, check: (source) => assert.equal(source.repositoryId, repositoryId) };
  }),

  caseOf("syncGitHub", { ...traits, variant: "one source, not due" }, async ({ call, round }) => {
    if (round === 0) await addAndSettle(call);
    return { input: {}, check: ({ sources }) => assert.equal(sources.length, 1) };
  }),

  // A new one each time, since adding one back would heal the whole mirror.
  caseOf("removeGitHubRepository", traits, async ({ call, round }) => {
    const { id, fullName } = Object.assign(github.world.addRepository(`acme/passing-${round}`), {
      id: repositoryId + 1 + round,
    });
    await call("addGitHubRepository", { fullName });
    return {
      input: { repositoryId: id },
      check: async () => assert.deepEqual((await call("listGitHubRepositories", { fullName })).repositories, []),
    };
  }),
];
