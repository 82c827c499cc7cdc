import assert from "node:assert/strict";
import { createReadStream, createWriteStream } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { formatNumber } from "../../report.ts";
import { scratchFolder } from "../../scratch-folder.ts";
import { withServer } from "../../servers/server-process.ts";
import { tokenFor } from "../../servers/threadline.ts";
import { COMMENTS_PER_RESOURCE, RESOURCE_TYPE, SUBJECTS } from "../../workload/comments.ts";
import { seededRandom } from "../../workload/random.ts";
import { commentBody } from "../../workload/text.ts";
import type { Row, Scenario, Start } from "./scenario.ts";

const SIZES = [10_000, 100_000];

/** Each step has a server of its own, so that its peak memory is its own. */
export const transfer: Scenario = async (start) => {
  const file = join(scratchFolder, "transfer.jsonl");
  const rows: Row[] = [];
  for (const size of SIZES) {
    await pipeline(Readable.from(plainRows(size)), createWriteStream(file));
    rows.push(
      await time(start, "Import plain rows", size, (origin) => importFile(origin, `from-${size}`, file, size)),
      await time(start, "Export", size, (origin) => exportFile(origin, `from-${size}`, file)),
      await time(start, "Import that export", size, (origin) => importFile(origin, `to-${size}`, file, size)),
      await time(start, "Delete that workspace", size, (origin) => deleteWorkspace(origin, `to-${size}`)),
    );
  }
  await rm(file);
  return rows;
};

/** Every third is a reply to the one before it. */
function* plainRows(size: number): Generator<string> {
  const random = seededRandom(size);
  for (let id = 0; id < size; id++) {
    const row = {
      id,
      parentId: (id % COMMENTS_PER_RESOURCE) % 3 === 2 ? id - 1 : undefined,
      resourceType: RESOURCE_TYPE,
      resourceId: Math.floor(id / COMMENTS_PER_RESOURCE),
      author: random.pick(SUBJECTS),
      body: commentBody(random),
      createdAt: new Date(Date.UTC(2021, 0) + id * 1000),
    };
    yield `${JSON.stringify(row)}\n`;
  }
}

function time(start: Start, what: string, size: number, work: (origin: string) => Promise<void>): Promise<Row> {
  return withServer(start, async ({ origin, peakRssMb }) => {
    const began = performance.now();
    await work(origin);
    const perSecond = (size / (performance.now() - began)) * 1000;
    return [
      `${what}, ${formatNumber(size)} comments`,
      `${formatNumber(perSecond)} a second, peak RSS ${formatNumber(peakRssMb() ?? Number.NaN)} MB`,
    ];
  });
}

async function importFile(origin: string, workspace: string, file: string, size: number): Promise<void> {
  const response = await fetch(`${origin}/workspace/import`, {
    method: "POST",
    headers: await asService(workspace),
    body: createReadStream(file),
    duplex: "half",
  });
  const report = await response.json();
  assert.equal(report.imported?.comment, size, JSON.stringify(report));
}

async function exportFile(origin: string, workspace: string, file: string): Promise<void> {
  const { body, status } = await fetch(`${origin}/workspace/export`, { headers: await asService(workspace) });
  assert.ok(body && status === 200, `The export answered ${status}.`);
  await pipeline(body, createWriteStream(file));
}

async function deleteWorkspace(origin: string, workspace: string): Promise<void> {
  const { status } = await fetch(`${origin}/workspace`, { method: "DELETE", headers: await asService(workspace) });
  assert.equal(status, 204);
}

async function asService(workspace: string): Promise<Record<string, string>> {
  return { authorization: `Bearer ${await tokenFor("backend", "service", undefined, workspace)}` };
}
