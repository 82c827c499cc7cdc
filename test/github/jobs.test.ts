import { runGitHubJobs } from "@threadline/application";
import { inMemory } from "@threadline/persistence-memory";
import { expect, it, onTestFinished, vi } from "vitest";
import { replayJob } from "../../packages/application/src/github/jobs/replay-job.ts";
import { retryJob } from "../../packages/application/src/github/jobs/retry-job.ts";
import { issue, issues } from "../support/github-payloads.ts";
import { contextOver } from "../support/use-cases.ts";
import { TOKEN, useRig } from "./rig.ts";

const t = useRig();
const log = { warn: vi.fn(), error: vi.fn() };

async function queuedReplay() {
  await t.acme.deliver(issues("opened", issue(0)));
  const { id } = await t.acme.call("reprojectGitHub");
  return () => t.acme.call("getGitHubReplay", { id });
}

it("starts no timer in memory", async () => {
  const { stores, github } = inMemory();
  const context = contextOver(stores);
  Object.assign(context.github, github);
  const setTimer = vi.spyOn(globalThis, "setTimeout");
  onTestFinished(() => setTimer.mockRestore());
  const jobs = runGitHubJobs(context, log);
  expect(setTimer).not.toHaveBeenCalled();
  await jobs.stop();
});

it("takes up a new source and a new replay without waiting for its next look", async () => {
  const { sources, replays } = t.acme.context.github;
  const looks = [vi.spyOn(sources, "lease"), vi.spyOn(replays, "lease")];
  // Each job's wait of a second becomes an hour, so only a wake can bring it back.
  const realSetTimeout = setTimeout;
  const setTimer = vi
    .spyOn(globalThis, "setTimeout")
    .mockImplementation((run, ms = 0, ...rest) =>
      realSetTimeout(run, ms > 100 && ms <= 1000 ? 3_600_000 : ms, ...rest),
    );
  onTestFinished(() => setTimer.mockRestore());
  const jobs = runGitHubJobs(t.acme.context, log);
  try {
    await expect.poll(() => looks.every((look) => look.mock.settledResults[0]?.type === "fulfilled")).toBe(true);
    await t.acme.add();
    await expect.poll(t.acme.runs).toMatchObject([{ status: "succeeded" }]);
    await expect.poll(await queuedReplay()).toMatchObject({ status: "succeeded" });
  } finally {
    await jobs.stop();
  }
});

it("gives each source to one of the servers that ask together", async () => {
  const names = ["acme/a", "acme/b", "acme/c"];
  for (const name of names) t.world.addRepository(name);
  for (const name of names) await t.acme.add(name);
  const { context } = t.acme;
  const leased = await Promise.all([1, 2, 3, 4].map(() => context.github.sources.lease(1, context.clock.now())));
  expect(leased.flatMap((won) => won.map(({ source }) => source.fullName)).sort()).toEqual(names);
});

it("hands a replay on at once when its server stops, even if a renewal lands late", async () => {
  const stored = await queuedReplay();
  const job = replayJob(t.acme.context, log);
  const [first] = await job.lease(1);
  expect([await job.renew(first), await job.lease(1)]).toEqual([true, []]);
  await job.run(first, () => true);
  expect([await job.renew(first), (await stored()).status]).toEqual([false, "queued"]);

  const [second] = await job.lease(1);
  await job.run(second, () => false);
  expect([await job.lease(1), (await stored()).status]).toEqual([[], "succeeded"]);
});

it("lets a server that stalled past its replay's lease save nothing more", async () => {
  const stored = await queuedReplay();
  const job = replayJob(t.acme.context, log);
  const [stalled] = await job.lease(1);
  await t.pool.query("update threadline.github_replays set due_at = now() where due_at is not null");
  const [successor] = await job.lease(1);
  await job.renew(successor);
  await job.run(stalled, () => false);
  expect([await job.renew(stalled), (await stored()).status]).toEqual([false, "running"]);
  await job.run(successor, () => false);
});

it("gives a pending delivery to one of the servers that ask together", async () => {
  vi.spyOn(t.acme.context.stores.mirror, "transact").mockRejectedValueOnce(new Error("Disk full"));
  expect(await t.acme.deliver(issues("opened", issue(0)), "a")).toBe("pending");
  const job = retryJob(t.acme.context);
  const leased = (await Promise.all([job.lease(1), job.lease(1)])).flat();
  expect(leased).toEqual([{ workspace: t.acme.workspace, id: "a" }]);
  await job.run(leased[0], () => false);
  expect(await t.acme.items()).toHaveLength(1);
});

it("enriches for each workspace in turn", async () => {
  const other = await t.tenant(`${TOKEN}_2`);
  for (const tenant of [t.acme, other]) await tenant.deliver(issues("opened", issue(0)));
  await t.acme.enrichDue();
  const [first, second] = t.github.asked.map(({ token }) => token);
  expect(first).not.toBe(second);
  expect(t.github.asked.map(({ token }) => token)).toEqual([first, second, first, second]);
});
