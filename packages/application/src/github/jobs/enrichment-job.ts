import type { LeasedJob } from "../../jobs/lease-runner.ts";
import type { Context } from "../../ports.ts";
import { enrich } from "../polling/enrich.ts";
import type { PendingEnrichment } from "../polling/polling-ports.ts";

/** Workspaces take turns, one target each, so that a long queue in one holds up no other. */
export function enrichmentJob(context: Context): LeasedJob<PendingEnrichment> {
  const { enrichment } = context.github;
  let round: string[] = [];

  return {
    name: "github-enrichment",
    concurrency: 1,
    pollMs: 1_000,
    renewMs: 60_000,

    async lease() {
      const now = context.clock.now();
      if (round.length === 0) round = await enrichment.dueWorkspaces(now);
      while (round.length > 0) {
        const target = await enrichment.lease(round.shift() as string, now);
        if (target) return [target];
      }
      return [];
    },

    // The lease is not renewed, because a second server would only repeat one request.
    renew: async () => true,

    async run(target) {
      await enrich(context, target);
    },
  };
}
