import type { OpenFile } from "@threadline/application";
import { MEGABYTE } from "@threadline/domain";
import type { FastifyReply } from "fastify";
import { ByteBudget, overShare } from "../http/byte-budget.ts";
import { releaseAtEnd } from "../http/deadline.ts";

const BUDGET_BYTES = 256 * MEGABYTE;
// What waits in memory for a slow reader of a large file, and for that of a tiny one.
const MOST_BYTES = 512 * 1024;
const LEAST_BYTES = 32 * 1024;

/** Takes a download's share of memory until its answer ends, or refuses it. */
export function downloadBudget(): (reply: FastifyReply, file: OpenFile) => void {
  const budget = new ByteBudget(BUDGET_BYTES);
  return (reply, { workspace, size }) => {
    const bytes = Math.max(LEAST_BYTES, Math.min(size, MOST_BYTES));
    if (!budget.hasRoom(workspace, bytes)) throw overShare("downloads");
    const holding = budget.open(workspace);
    holding.add(bytes);
    releaseAtEnd(reply, holding);
  };
}
