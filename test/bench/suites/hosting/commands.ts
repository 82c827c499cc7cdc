import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { withServer } from "../../contenders/server-process.ts";
import { commandIn, secret, tokenFor } from "../../contenders/threadline-server.ts";
import { percentile } from "../../percentile.ts";
import { formatNumber } from "../../report.ts";
import { scratchFolder } from "../../scratch-folder.ts";
import { RESOURCE_TYPE, WORKSPACE } from "../../workload/comments.ts";
import type { Row, Scenario } from "./scenario.ts";

const RUNS = 5;
const FILE = join(scratchFolder, "one.jsonl");

const COMMANDS: [args: string[], says: RegExp][] = [
  [["--version"], /^\d/],
  [["token", "--sub", "ana", "--workspace", WORKSPACE], /^ey/],
  [["migrate"], /up to date/],
  [["import", FILE, "--workspace", WORKSPACE], /Refused 0/],
  [["export", "--workspace", WORKSPACE], /"type":"end"/],
  [["reproject"], /./],
  [["sync"], /./],
  [["mcp"], /"tools"/],
];

const LIST_TOOLS = `${JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/list" })}\n`;

/** Each command on next to no data, beside a running server: what it costs to start one. */
export const commands: Scenario = (start, { checkout }, settings) =>
  withServer(start, async ({ origin }) => {
    const comment = { id: 1, resourceType: RESOURCE_TYPE, resourceId: 1, author: "ana", body: "Hello" };
    await writeFile(FILE, JSON.stringify({ ...comment, createdAt: "2021-01-01T00:00:00Z" }));
    const env = {
      ...settings,
      THREADLINE_SECRET: secret,
      THREADLINE_URL: origin,
      THREADLINE_TOKEN: await tokenFor("ana"),
    };

    const rows: Row[] = [];
    for (const [args, says] of COMMANDS) {
      const times: number[] = [];
      while (times.length < RUNS) {
        const began = performance.now();
        const running = promisify(execFile)(process.execPath, [commandIn(checkout), ...args], {
          env,
          cwd: scratchFolder,
        });
        running.child.stdin?.on("error", () => {}).end(LIST_TOOLS);
        assert.match((await running).stdout, says);
        times.push(performance.now() - began);
      }
      rows.push([`threadline ${args[0]}, median of ${RUNS}`, `${formatNumber(percentile(times, 0.5))} ms`]);
    }
    return rows;
  });
