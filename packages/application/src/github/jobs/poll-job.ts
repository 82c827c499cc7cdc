import type { LeasedJob } from "../../jobs/lease-runner.ts";
import type { Context } from "../../ports.ts";
import { pollSource } from "../polling/poll-source.ts";
import type { LeasedSource } from "../polling/polling-ports.ts";

// A long backfill gives way to other sources this often.
const MAX_RUN_MS = 120_000;

export function pollJob(context: Context): LeasedJob<LeasedSource> {
  const { sources } = context.github;
  return {
    name: "github-polls",
    concurrency: 3,
    pollMs: 1_000,
    renewMs: 2_000,
    lease: (limit) => sources.lease(limit, context.clock.now()),
    renew: (leased) => sources.renew(leased),

    async run(leased, shouldStop) {
      const deadline = performance.now() + MAX_RUN_MS;
      await pollSource(context, leased, () => shouldStop() || performance.now() > deadline);
    },
  };
}
