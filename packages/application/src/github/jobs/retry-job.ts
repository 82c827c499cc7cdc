import type { LeasedJob } from "../../jobs/lease-runner.ts";
import type { Context } from "../../ports.ts";
import type { DueDelivery } from "../github-ports.ts";
import { retryGitHubDelivery } from "../manage-deliveries.ts";

/** GitHub never redelivers by itself, so we try again what we stored but could not apply. */
export function retryJob(context: Context): LeasedJob<DueDelivery> {
  return {
    name: "github-retries",
    concurrency: 1,
    pollMs: 1_000,
    renewMs: 60_000,
    lease: (limit) => context.github.retries.lease(limit),
    // The lease is not renewed, because a second server would only find the delivery to be a duplicate.
    renew: async () => true,

    async run({ workspace, id }) {
      await retryGitHubDelivery(context, { workspace }, { id });
    },
  };
}
