import { execFile, spawnSync } from "node:child_process";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { scratchFolder } from "../scratch-folder.ts";
import { type Request, toWireFormat } from "./http.ts";

export const CONNECTIONS = 32;

export interface WrkSummary {
  /** More than `answered`, by the requests in flight when the time ran out. */
  sent: number;
  answered: number;
  seconds: number;
  p50Ms: number;
  p99Ms: number;
}

export function assertWrkInstalled(): void {
  if (spawnSync("wrk", ["--version"]).error) throw new Error("The benchmark needs wrk: install it with apt or brew.");
}

/** Sends the requests in order, over and over. One bad answer or socket error fails the run. */
export async function runWrk(origin: string, requests: Request[], seconds: number): Promise<WrkSummary> {
  const requestsFile = join(scratchFolder, "requests");
  await writeFile(requestsFile, requests.map((request) => toWireFormat(origin, request)).join("\0"));

  // The script counts for one thread, which is enough to saturate one server process.
  const flags = ["--threads=1", `--connections=${CONNECTIONS}`, `--duration=${seconds}s`, "--timeout=10s"];
  const script = `--script=${join(import.meta.dirname, "replay.lua")}`;
  const { stdout, stderr } = await promisify(execFile)("wrk", [...flags, script, origin, "--", requestsFile]);

  const { refused, socketErrors, ...summary } = JSON.parse(stdout.slice(stdout.lastIndexOf("{")));
  if (refused > 0) throw new Error(`${refused} of ${summary.answered} requests failed. The first: ${stderr}`);
  if (socketErrors > 0) throw new Error(`wrk met ${socketErrors} socket errors or time-outs.`);
  if (summary.answered === 0) throw new Error("The server answered no request.");
  return summary;
}
