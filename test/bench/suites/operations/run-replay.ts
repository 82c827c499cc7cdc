import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import type { Output } from "@threadline/contracts";
import type { Call } from "./client.ts";

export type Replay = Output<"getGitHubReplay">;

const PATIENCE_MS = 3_600_000;

export async function runReplay(call: Call, mode: Replay["mode"]): Promise<Replay> {
  const { id } = await call("reprojectGitHub", { rebuild: mode === "rebuild" });
  const deadline = performance.now() + PATIENCE_MS;
  for (;;) {
    await sleep(200);
    const run = await call("getGitHubReplay", { id });
    if (run.status === "succeeded") return run;
    assert.ok(run.status !== "failed" && performance.now() < deadline, run.error ?? "The replay took too long.");
  }
}
