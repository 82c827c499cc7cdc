import { expect, it } from "vitest";
import { readLines } from "../../apps/server/src/transfer/read-lines.ts";
import { exportOf, importInto, jsonLines, recordsIn } from "../support/files.ts";
import { newWorkspace, RUN_1 } from "../support/fixtures.ts";
import { overHttp } from "../support/transports.ts";
import { useServer, useWorkspace } from "../support/workspace.ts";

const server = useServer();
const t = useWorkspace(server);

const id = "00000000-0000-7000-8000-000000000001";
const createdAt = "2020-01-01T00:00:00.000Z";
// It holds all that the reader looks for in a line.
const MISLEADING = '],"revisions":[{"version":1},{"version":2,\\';

function historyOf(edits: number) {
  const bodyOf = (version: number) => `${version}${MISLEADING}`.padEnd(10_000, "語");
  return Array.from({ length: edits }, (_, n) => ({ version: n + 1, body: bodyOf(n + 1), createdAt }));
}

/** Version 1 has all of a comment's revisions on its line. */
function version1(revisions: object[]) {
  const comment = { id, ...RUN_1, author: "bo", body: MISLEADING, reactions: [], version: revisions.length + 1 };
  return jsonLines([
    { type: "header", version: 1, workspace: "old", exportedAt: createdAt, head: 1, comments: 1 },
    { type: "comment", ...comment, createdAt, updatedAt: createdAt, seq: 1, revisions },
    { type: "end", records: 2 },
  ]);
}

async function revisionsIn(workspace: string) {
  const records = recordsIn(await exportOf(server.url, workspace)).filter(({ type }) => type === "revision");
  return records.map(({ version, body, createdAt }) => ({ version, body, createdAt }));
}

it("reads a line of version 1 that is over the limit for a line, in small parts", async () => {
  const file = Buffer.from(version1(historyOf(2_300)));
  expect(file.length).toBeGreaterThan(64 * 2 ** 20);
  async function* chunks() {
    for (let start = 0; start < file.length; start += 65_536) yield file.subarray(start, start + 65_536);
  }
  let [revisions, longest] = [0, 0];
  for await (const lines of readLines(chunks())) {
    for (const { bytes } of lines.filter((each) => each.line === 2)) {
      revisions += JSON.parse(bytes.toString()).revisions?.length ?? 1;
      longest = Math.max(longest, bytes.length);
    }
  }
  expect(revisions).toBe(2_300);
  expect(longest).toBeLessThan(3 * 2 ** 20);
});

it("imports every revision of a long line of version 1, and exports each on a line of its own", async () => {
  const history = historyOf(160);
  for (const query of ["?dryRun", ""]) {
    const report = await importInto(server.url, t.workspace, version1(history), query);
    expect(report).toMatchObject({ imported: { comment: 1 }, skipped: 0, refusals: [] });
  }
  expect(await t.bo.getComment({ id })).toMatchObject({ body: MISLEADING, version: 161 });

  const [file, workspace] = [await exportOf(server.url, t.workspace), newWorkspace()];
  expect(Math.max(...file.split("\n").map((line) => line.length))).toBeLessThan(11_000);
  expect(await importInto(server.url, workspace, file)).toMatchObject({ imported: { revision: 160 }, refusals: [] });
  expect(await revisionsIn(workspace)).toEqual(history);
});

it("brings back no revision of an erased author, even under a thread that stays", async () => {
  const { id } = await t.post({ body: "CANARY" });
  await t.bo.editComment({ id, body: "CANARY again" });
  await t.ana.createComment({ ...RUN_1, parentId: id, body: "A reply" });
  const [file, workspace] = [await exportOf(server.url, t.workspace), newWorkspace()];
  await (await overHttp(server.url, { workspace, sub: "host", roles: ["service"] })).eraseMember({ subject: "bo" });

  for (const each of [file, version1(historyOf(80))]) {
    expect(await importInto(server.url, workspace, each)).toMatchObject({ refusals: [] });
  }
  expect(await revisionsIn(workspace)).toEqual([]);
});
