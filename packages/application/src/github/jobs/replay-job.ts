import { ThreadlineError } from "@threadline/domain";
import type { LeasedJob } from "../../jobs/lease-runner.ts";
import type { Log } from "../../jobs/log.ts";
import type { Context } from "../../ports.ts";
import { queueReplay } from "../manage-replays.ts";
import { replay } from "../replay.ts";
import type { LeasedReplay, ReplayRun } from "../replay-queue.ts";

interface StartedReplay extends LeasedReplay {
  /** As `performance.now()` counts. */
  startedAt: number;
}

type Outcome = Pick<ReplayRun, "status" | "error">;

export function replayJob(context: Context, log: Log): LeasedJob<StartedReplay> {
  const { replays } = context.github;
  let hasQueuedHeals = false;

  return {
    name: "github-replays",
    concurrency: 1,
    pollMs: 1_000,
    // Each renewal saves the run's progress, which is what a progress bar shows.
    renewMs: 500,

    async lease(limit) {
      if (!hasQueuedHeals) await queueOutdatedHeals(context);
      hasQueuedHeals = true;
      const leased = await replays.lease(limit);
      return leased.map((each) => ({ ...each, startedAt: performance.now() }));
    },

    renew: (started) => replays.renew(reporting(started, { status: "running" })),

    async run(started, shouldStop) {
      const outcome = await carryOut(context, log, started, shouldStop);
      await replays.release(reporting(started, outcome));
    },
  };
}

/** A mirror is marked only once its heal succeeds, so a heal that fails is queued again at the next start. */
async function queueOutdatedHeals(context: Context): Promise<void> {
  for (const workspace of await context.github.replays.outdatedWorkspaces()) {
    await queueReplay(context, workspace, { mode: "heal" });
  }
}

/** Keeps the run's progress up to date in place, where the renewals find it. */
async function carryOut(
  context: Context,
  log: Log,
  { workspace, run }: LeasedReplay,
  shouldStop: () => boolean,
): Promise<Outcome> {
  try {
    const progress = await replay(context, workspace, run, (reached) => {
      Object.assign(run, reached);
      if (shouldStop()) throw new Error("Interrupted.");
    });
    Object.assign(run, progress);
    if (run.prefix === undefined) await context.github.replays.markUpToDate(workspace);
    return { status: "succeeded" };
  } catch (err) {
    // A stop or an outage is no fault of the run's. It starts again, here or on another server.
    const isOutage = err instanceof ThreadlineError && err.code === "UNAVAILABLE";
    if (isOutage || shouldStop()) return { status: "queued" };
    log.error({ err, workspace, replay: run.id }, "A replay failed");
    return { status: "failed", error: (err as Error).message };
  }
}

function reporting({ workspace, lease, run, startedAt }: StartedReplay, outcome: Outcome): LeasedReplay {
  const elapsedMs = Math.round(performance.now() - startedAt);
  return { workspace, lease, run: { ...run, ...outcome, elapsedMs } };
}
