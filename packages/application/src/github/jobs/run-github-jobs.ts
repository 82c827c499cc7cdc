import { runLeasedJob } from "../../jobs/lease-runner.ts";
import type { Log } from "../../jobs/log.ts";
import { allOf, type Worker } from "../../jobs/worker.ts";
import type { Context } from "../../ports.ts";
import { enrichmentJob } from "./enrichment-job.ts";
import { pollJob } from "./poll-job.ts";
import { replayJob } from "./replay-job.ts";
import { retryJob } from "./retry-job.ts";

/** Carries out the mirror's replays, retries, enrichment and polls in the background. */
export function runGitHubJobs(context: Context, log: Log): Worker {
  const { github } = context;
  // Where no work can be queued, timers would only keep a host's tests from ending.
  if (!github.watchQueues) return allOf([]);

  const runners = [
    runLeasedJob(replayJob(context, log), log),
    runLeasedJob(retryJob(context), log),
    runLeasedJob(enrichmentJob(context), log),
    runLeasedJob(pollJob(context), log),
  ];
  const watcher = github.watchQueues(() => {
    for (const runner of runners) runner.wake();
  });
  return allOf([watcher, ...runners]);
}
