import { setTimeout } from "node:timers/promises";
import type { Output } from "@threadline/contracts";
import type { Settings } from "../settings.ts";
import { asOperator, requireDatabase } from "./operator-client.ts";
import { progressBar } from "./progress-bar.ts";

export interface ReprojectOptions {
  prefix?: string;
  rebuild?: boolean;
  workspace?: string;
}

export function reproject(settings: Settings, { workspace: only, ...request }: ReprojectOptions): Promise<void> {
  requireDatabase(settings);
  return asOperator(settings, async (client) => {
    const workspaces = await client.mirrors(only);
    if (workspaces.length === 0) console.log("No workspace has a GitHub mirror yet.");
    for (const workspace of workspaces) {
      let run = await client.call(workspace, "reprojectGitHub", request);
      const bar = progressBar(workspace, run.total);
      try {
        while (run.status === "queued" || run.status === "running") {
          await setTimeout(100);
          run = await client.call(workspace, "getGitHubReplay", { id: run.id });
          bar.update(Math.min(run.position, run.total));
        }
      } finally {
        bar.stop();
      }
      console.log(`${workspace}: ${summaryOf(run)}`);
      if (run.status === "failed") process.exitCode = 1;
    }
  });
}

function summaryOf({
  mode,
  status,
  error,
  counts,
  rowsWritten,
  elapsedMs,
  cleared,
  healed,
  skipped,
}: Output<"getGitHubReplay">): string {
  if (status === "failed") return `the ${mode} failed: ${error}`;
  const events = Object.values(counts).reduce((sum, count) => sum + count, 0);
  return [
    `replayed ${events} events in ${elapsedMs} ms, and wrote ${rowsWritten} rows`,
    ...Object.entries(counts).map(([type, count]) => `${type}: ${count}`),
    ...(cleared.length > 0 ? [`Rebuilt ${cleared.join(", ")}.`] : []),
    ...(healed.length > 0 ? [`Healed ${healed.join(", ")}.`] : []),
    ...skipped.map(({ projection, reason }) => `Skipped ${projection}. ${reason}`),
  ].join("\n  ");
}
