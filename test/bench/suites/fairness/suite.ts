import assert from "node:assert/strict";
import { fork } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { percentile } from "../../percentile.ts";
import { formatNumber, markdownTable } from "../../report.ts";
import { onStage, type Stage } from "../../stage.ts";
import type { Suite } from "../suite.ts";
import { type Experience, quietTenant } from "./quiet-tenant.ts";
import { signerWith } from "./tenant.ts";

const SECONDS = 40;

/** Every costly thing that a tenant may do, all at once, under a small heap, beside one quiet tenant. */
export const fairness: Suite = {
  name: "fairness",
  scenarioNames: ["fairness"],

  run: (postgresUrl, options) => onStage("fairness", postgresUrl, options, measure),
};

async function measure({ startServer }: Stage): Promise<string> {
  const secret = randomUUID();
  const { origin, peakRssMb } = await startServer({
    NODE_OPTIONS: "--max-old-space-size=512",
    THREADLINE_SECRET: secret,
    THREADLINE_ENCRYPTION_KEY: randomUUID(),
    THREADLINE_WEBHOOK_ALLOWED_NETWORKS: "127.0.0.1/32",
  });
  const busy = fork(new URL("busy-tenants.ts", import.meta.url), [origin, secret, String(SECONDS)]);
  try {
    const ended = once(busy, "exit");
    await Promise.race([once(busy, "message"), ended]);
    const use = await quietTenant(origin, signerWith(secret));
    const alone = [...describe(await use(AbortSignal.timeout(5_000))), formatNumber(peakRssMb() ?? Number.NaN)];
    busy.send("start");
    const beside = await use(AbortSignal.timeout(SECONDS * 1000));
    assert.deepEqual((await ended)[0], 0, "The busy tenants' process failed.");
    const headings = ["A quiet tenant", "Requests", "Errors", "p50 ms", "p99 ms", "Slowest webhook ms", "Peak RSS MB"];
    return markdownTable(headings, [
      ["Alone", ...alone],
      ["Beside all the busy ones", ...describe(beside), formatNumber(peakRssMb() ?? Number.NaN)],
    ]);
  } finally {
    busy.kill();
  }
}

function describe({ requestMs, webhookMs, errors }: Experience): string[] {
  const figures = [
    requestMs.length,
    errors.length,
    percentile(requestMs, 0.5),
    percentile(requestMs, 0.99),
    Math.max(...webhookMs),
  ];
  return figures.map((figure) => formatNumber(figure));
}
