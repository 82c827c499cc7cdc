import { expect, it } from "vitest";
import { exportOf, importInto, jsonLines } from "../support/files.ts";
import { RUN_1, RUN_2 } from "../support/fixtures.ts";
import { grant } from "../support/grants.ts";
import { useServer, useWorkspace } from "../support/workspace.ts";

const server = useServer();
const t = useWorkspace(server);

const load = (file: string, query?: string) => importInto(server.url, t.workspace, file, query);
const bodies = async () => (await t.host.listComments(RUN_1)).comments.map(({ body }) => body);
const NOTE = { message: expect.stringContaining("restoreDeleted") };

it("brings back no deleted reply or thread, unless it is asked to", async () => {
  const [kept, doomed] = [await t.post({ body: "Kept" }), await t.post({ body: "Doomed" })];
  const { id: file } = await t.bo.attachFile({ ...RUN_1, name: "a.txt", text: "Secret" });
  const reply = await t.post({ body: "Secret", parentId: kept.id, attachments: [file] });
  await t.post({ body: "Answer", parentId: doomed.id });
  const before = await exportOf(server.url, t.workspace);
  for (const { id } of [reply, doomed]) await t.bo.deleteComment({ id });

  for (const query of ["?dryRun", ""]) {
    const report = await load(before, query);
    expect([report.imported.comment, report.refused, report.notes]).toMatchObject([
      undefined,
      0,
      [{ ...NOTE, more: 2 }],
    ]);
  }
  expect(await bodies()).toEqual(["Kept"]);
  expect(await load(before, "?restoreDeleted")).toMatchObject({ imported: { comment: 3, attachment: 1 }, notes: [] });
  expect(await bodies()).toEqual(["Kept", "Doomed", "Secret", "Answer"]);
});

it("brings back no deleted row of an old table", async () => {
  const row = (id: number) => ({ id, ...RUN_1, author: "old", body: `Row ${id}`, createdAt: "2020-01-01T00:00:00Z" });
  await load(jsonLines([row(1)]));
  await t.host.deleteComment({ id: (await t.host.listComments(RUN_1)).comments[0].id });
  expect(await load(jsonLines([row(1), row(2)]))).toMatchObject({ skipped: 1, notes: [NOTE] });
  expect(await bodies()).toEqual(["Row 2"]);
});

it("brings back no deleted row of a long table, whose first import looked none up", async () => {
  const fields = { ...RUN_1, author: "old", body: "Hello", createdAt: "2020-01-01T00:00:00Z" };
  const file = jsonLines(Array.from({ length: 40 }, (_, id) => ({ id: id + 1, ...fields })));
  expect(await load(file)).toMatchObject({ imported: { comment: 40 } });
  await t.host.deleteComment({ id: (await t.host.listComments(RUN_1)).comments[0].id });
  expect(await load(file)).toMatchObject({ skipped: 40, notes: [NOTE] });
  expect(await bodies()).toHaveLength(39);
});

it("brings back nothing of a purged resource", async () => {
  await t.post();
  await t.host.describeResource({ ...RUN_1, title: "Secret" });
  await t.host.postActivity({ ...RUN_1, kind: "published", text: "Secret" });
  const before = await exportOf(server.url, t.workspace);
  await t.host.purgeResource(RUN_1);
  expect(await load(before)).toMatchObject({ refused: 0, notes: [NOTE] });
  expect(await exportOf(server.url, t.workspace)).not.toMatch(/Secret|Hello/);
});

it("brings back no deleted group, withdrawn reaction or withdrawn follow", async () => {
  const { id } = await t.post();
  await t.host.setGroup({ id: "eng", name: "Engineering", members: ["ana"] });
  await t.ana.addReaction({ id, emoji: "👍" });
  await t.ana.setFollow({ ...RUN_1, state: "muted" });
  const files = [await exportOf(server.url, t.workspace)];
  files.push(await exportOf(server.url, t.workspace, "/members/ana/export"));
  await t.host.deleteGroup({ id: "eng" });
  await t.ana.removeReaction({ id, emoji: "👍" });
  await t.ana.clearFollow(RUN_1);

  for (const file of files) await load(file);
  expect((await t.host.listGroups()).groups).toEqual([]);
  expect((await t.ana.getComment({ id })).reactions).toEqual([]);
  expect((await t.ana.listFollows(RUN_1)).follows).toEqual([]);
});

it("brings back no link to GitHub that was undone", async () => {
  const link = jsonLines([{ type: "githubLink", ...RUN_1, item: "5/7" }]);
  expect(await load(link)).toMatchObject({ imported: { githubLink: 1 } });
  await t.bo.unlinkGitHubItem({ ...RUN_1, repositoryId: 5, number: 7 });
  expect(await load(link)).toMatchObject({ skipped: 1, notes: [NOTE] });
});

it.each([
  ["closed", undefined],
  ["open", [{ subject: "ana", role: "member" }]],
])("brings a removed list back only if that hides more, where the default is %s", async (defaultAccess, grants) => {
  await t.host.setWorkspaceSettings({ defaultAccess });
  await grant(t.host, RUN_2, { subject: "ana" });
  const before = await exportOf(server.url, t.workspace);
  await t.host.clearAccess(RUN_2);
  await load(before);
  expect((await t.host.getAccess(RUN_2)).grants).toEqual(grants);
});
