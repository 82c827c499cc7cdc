import assert from "node:assert/strict";
import { formatNumber } from "../../report.ts";
import { withServer } from "../../servers/server-process.ts";
import { tokenFor } from "../../servers/threadline.ts";
import type { StartServer } from "../../stage.ts";
import { COMMENTS_PER_RESOURCE, RESOURCE_TYPE, SUBJECTS } from "../../workload/comments.ts";
import { seededRandom } from "../../workload/random.ts";
import { nextTime, times } from "../../workload/records.ts";
import { commentBody } from "../../workload/text.ts";

export async function transfer(start: StartServer): Promise<string[][]> {
  return [...(await move(start, 10_000)), ...(await move(start, 100_000))];
}

async function move(start: StartServer, size: number): Promise<string[][]> {
  const rows: string[][] = [];

  /** Each step has a server of its own, so that its peak memory is its own. Gives the answer. */
  function time(what: string, workspace: string, method: string, path: string, body?: string): Promise<string> {
    return withServer(start, async ({ origin, peakRssMb }) => {
      const headers = { authorization: `Bearer ${await tokenFor("backend", "service", undefined, workspace)}` };
      const began = performance.now();
      const response = await fetch(origin + path, { method, headers, body });
      const bytes = await response.arrayBuffer();
      const rate = formatNumber((size / (performance.now() - began)) * 1000);
      const answer = Buffer.from(bytes).toString();
      assert.ok(response.ok, answer);
      const measured = `${rate} a second, peak RSS ${formatNumber(peakRssMb() ?? Number.NaN)} MB`;
      rows.push([`${what}, ${formatNumber(size)} comments`, measured]);
      return answer;
    });
  }

  const [from, to] = [`from-${size}`, `to-${size}`];
  const first = await time("Import plain rows", from, "POST", "/workspace/import", plainRows(size));
  const file = await time("Export", from, "GET", "/workspace/export");
  const second = await time("Import that export", to, "POST", "/workspace/import", file);
  for (const report of [first, second]) assert.equal(JSON.parse(report).imported.comment, size, report);
  await time("Delete that workspace", to, "DELETE", "/workspace");
  return rows;
}

/** Every third is a reply to the one before it. */
function plainRows(size: number): string {
  const random = seededRandom(size);
  const rows = times(size, (id) => ({
    id,
    parentId: (id % COMMENTS_PER_RESOURCE) % 3 === 2 ? id - 1 : undefined,
    resourceType: RESOURCE_TYPE,
    resourceId: Math.floor(id / COMMENTS_PER_RESOURCE),
    author: random.pick(SUBJECTS),
    body: commentBody(random),
    createdAt: nextTime(),
  }));
  return rows.map((row) => JSON.stringify(row)).join("\n");
}
