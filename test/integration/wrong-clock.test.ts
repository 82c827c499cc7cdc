import { beforeAll, describe, expect, it } from "vitest";
import { hasPostgres } from "../support/databases.ts";
import { exportOf, importInto, jsonLines, recordsIn } from "../support/files.ts";
import { newWorkspace, RUN_1, RUN_2 } from "../support/fixtures.ts";
import { SECRET } from "../support/server.ts";
import { serverProcess } from "../support/server-process.ts";
import { overHttp } from "../support/transports.ts";
import { useServer, useWorkspace } from "../support/workspace.ts";
import { setClock } from "../upgrade/make/clock.ts";

const HOUR_MS = 3_600_000;

const server = useServer();
const t = useWorkspace(server);

const fromNow = (ms: number) => new Date(Date.now() + ms).toISOString();

describe.skipIf(!hasPostgres).each([
  ["30 seconds slow", -30_000],
  ["an hour fast", HOUR_MS],
])("on a server whose clock is %s", (_name, shiftMs) => {
  let url: string;
  const as = (claims: object) =>
    overHttp(url, { workspace: t.workspace, exp: Math.floor((Date.now() + 2 * HOUR_MS) / 1000), ...claims });

  beforeAll(async () => {
    const preload = encodeURIComponent(`(${setClock})("${fromNow(shiftMs)}")`);
    const NODE_OPTIONS = `--import=data:text/javascript,${preload}`;
    const shifted = await serverProcess({ ...server.env, THREADLINE_SECRET: SECRET, NODE_OPTIONS });
    url = shifted.url;
    const { time } = recordsIn(shifted.printed.stdout)[0];
    expect(Math.abs(new Date(time).getTime() - shiftMs - Date.now()), "its clock is shifted").toBeLessThan(15_000);
  });

  it("an erasure refuses the tokens from before it, and no later one", async () => {
    await t.post();
    await (await as({ sub: "host", roles: ["service"] })).eraseMember({ subject: "bo" });
    await expect(t.post()).rejects.toMatchObject({ data: { reason: "erased" } });
    const afresh = await t.as({ sub: "bo", iat: Math.floor(Date.now() / 1000) + 2 });
    expect(await afresh.createComment({ ...RUN_1, body: "Back" })).toMatchObject({ author: "bo" });
  });

  it("writes are dated by the database, and their export imports", async () => {
    const cy = await as({ sub: "cy", roles: ["service"], name: "Cy" });
    const before = (await t.post()).createdAt;
    const { id, createdAt } = await cy.createComment({ ...RUN_1, body: "Hello" });
    const times = [
      createdAt,
      (await cy.editComment({ id, body: "Again" })).editedAt,
      (await cy.resolveThread({ id })).resolvedAt,
      (await cy.addReaction({ id, emoji: "👍" })).updatedAt,
      (await cy.postActivity({ ...RUN_1, kind: "published", text: "Done" })).occurredAt,
      ...(await cy.listChanges()).changes.slice(2).map(({ at }) => at),
    ];
    const after = (await t.post(RUN_2)).createdAt;
    expect(times.filter((time) => !(before <= time && time <= after))).toEqual([]);

    const file = await exportOf(server.url, t.workspace);
    expect(await importInto(server.url, newWorkspace(), file)).toMatchObject({ imported: { comment: 3 }, refused: 0 });
  });
});

describe("an export that a fast clock dated", () => {
  async function futureExport() {
    await t.post();
    const ahead = fromNow(HOUR_MS);
    const dated = { header: { exportedAt: ahead }, comment: { createdAt: ahead, updatedAt: ahead } };
    const records = recordsIn(await exportOf(server.url, t.workspace));
    return { ahead, file: jsonLines(records.map((record) => ({ ...record, ...dated[record.type] }))) };
  }

  it("imports as it is, and later comments still come after it", async () => {
    const { ahead, file } = await futureExport();
    const workspace = newWorkspace();
    expect(await importInto(server.url, workspace, file)).toMatchObject({ imported: { comment: 1 }, refused: 0 });
    const ana = await overHttp(server.url, { workspace, sub: "ana" });
    await ana.createComment({ ...RUN_1, body: "Later" });
    expect((await ana.listComments(RUN_1)).comments).toMatchObject([{ createdAt: ahead }, { body: "Later" }]);
  });

  it("does not bring back an author who has been erased", async () => {
    const { file } = await futureExport();
    await t.host.eraseMember({ subject: "bo" });
    expect(await importInto(server.url, t.workspace, file)).toMatchObject({ refused: 0 });
    expect(await t.ana.listComments(RUN_1)).toEqual({ comments: [] });
  });

  it("does not bring them back once its dates have passed either", async () => {
    const { createdAt } = await t.post();
    const file = await exportOf(server.url, t.workspace);
    await t.host.eraseMember({ subject: "bo" });
    const passed = (await t.ana.createComment({ ...RUN_2, body: "After the erasure" })).createdAt;
    await importInto(server.url, t.workspace, file.replace(`"createdAt":"${createdAt}"`, `"createdAt":"${passed}"`));
    expect(await t.ana.listComments(RUN_1)).toEqual({ comments: [] });
  });
});
