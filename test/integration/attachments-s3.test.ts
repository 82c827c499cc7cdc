import { randomBytes } from "node:crypto";
import { runFileSweep } from "@threadline/application";
import { beforeAll, beforeEach, describe, expect, it } from "vitest";
import { createS3FileStore } from "../../apps/server/src/attachments/s3/s3-file-store.ts";
import { hasPostgres, persistenceOn, poolFor, postgresUrl } from "../support/databases.ts";
import { download, upload } from "../support/file-calls.ts";
import { exportOf, importInto, recordsIn } from "../support/files.ts";
import { newWorkspace, RUN_1 } from "../support/fixtures.ts";
import { gate } from "../support/gate.ts";
import { DOWN, faultyWayTo, newBucket } from "../support/s3.ts";
import { serverWith, type TestServer } from "../support/server.ts";
import { type Bucket, hasSwift } from "../support/swift.ts";
import { type Api, overHttp } from "../support/transports.ts";
import { contextOver } from "../support/use-cases.ts";

const CONTENT = randomBytes(600_000);

describe.skipIf(!hasSwift || !hasPostgres)("attachments in S3", () => {
  let pool: ReturnType<typeof poolFor>;
  let bucket: Bucket;
  let way: Awaited<ReturnType<typeof faultyWayTo>>;
  let env: Record<string, string>;
  let server: TestServer;
  let workspace: string;
  let bo: Api;
  let host: Api;

  beforeAll(async () => {
    bucket = await newBucket();
    way = await faultyWayTo(bucket.settings.url);
    env = { DATABASE_URL: await postgresUrl(), ...bucket.env, THREADLINE_S3_URL: way.url };
    pool = poolFor(env.DATABASE_URL as string);
    server = await serverWith(env);
  });

  beforeEach(async () => {
    way.mend();
    workspace = newWorkspace();
    bo = await overHttp(server.url, { workspace });
    host = await overHttp(server.url, { workspace, sub: "host", roles: ["service"] });
  });

  async function post(url = server.url, inWorkspace = workspace) {
    const { id } = await upload(url, inWorkspace, CONTENT);
    const api = await overHttp(url, { workspace: inWorkspace });
    return { id, comment: await api.createComment({ ...RUN_1, body: "See", attachments: [id] }) };
  }

  async function postToDatabase(inWorkspace: string) {
    const earlier = await serverWith({ ...env, THREADLINE_S3_URL: "" });
    return post(earlier.url, inWorkspace).finally(earlier.stop);
  }

  const rowsIn = async (table: string, inWorkspace = workspace) =>
    (await pool.query(`select from threadline.${table} where workspace = $1`, [inWorkspace])).rowCount;
  const held = async () => ({ objects: (await bucket.keysOf(workspace)).length, rows: await rowsIn("files") });
  const isWhole = async (id: string, inWorkspace = workspace) =>
    (await download(server.url, inWorkspace, id)).bytes.equals(CONTENT);

  /** A new sweep begins at once, which spares a test the wait for the next round of the server's. */
  async function expectSwept() {
    const context = contextOver(persistenceOn(pool).stores, { now: () => new Date().toISOString() });
    context.attachments = { ...context.attachments, s3: createS3FileStore(bucket.settings) };
    const sweep = runFileSweep(context, { warn() {}, error() {} });
    await expect.poll(held).toEqual({ objects: 0, rows: 0 });
    await sweep.stop();
  }

  /** Holds back the next such request to S3 until `release` is called. */
  function holdNext(method: string) {
    const [arrived, released] = [gate(), gate()];
    way.fault = (incoming, _outgoing, passOn) => {
      if (incoming.method !== method) return passOn();
      way.fault = undefined;
      arrived.open();
      return released.opened.then(passOn);
    };
    return { arrived: arrived.opened, release: released.open };
  }

  it("puts new files in S3, and still serves the earlier ones from the database", async () => {
    const earlier = await postToDatabase(workspace);
    const chunks = await rowsIn("file_chunks");
    const later = await post();
    expect(await held()).toEqual({ objects: 1, rows: 2 });
    expect(await rowsIn("file_chunks")).toBe(chunks);
    expect([await isWhole(earlier.id), await isWhole(later.id)]).toEqual([true, true]);
  });

  it.each([
    ["bytes=0-0", 0, 1],
    ["bytes=300000-", 300_000, undefined],
    ["bytes=-10", -10, undefined],
  ])("serves %s", async (range, start, end) => {
    const { status, bytes } = await download(server.url, workspace, (await post()).id, { range });
    expect([status, bytes.equals(CONTENT.subarray(start, end))]).toEqual([206, true]);
  });

  it("serves an empty file", async () => {
    const { id } = await upload(server.url, workspace, Buffer.alloc(0));
    expect(await download(server.url, workspace, id)).toEqual({ status: 200, bytes: Buffer.alloc(0) });
  });

  const DELETIONS: [string, () => Promise<() => Promise<unknown>>][] = [
    ["its comment", () => post().then(({ comment }) => bo.deleteComment.bind(bo, { id: comment.id }))],
    [
      "an edit",
      () => post().then(({ comment }) => bo.editComment.bind(bo, { id: comment.id, body: "No", attachments: [] })),
    ],
    ["its upload", () => upload(server.url, workspace, CONTENT).then(({ id }) => bo.deleteAttachment.bind(bo, { id }))],
    ["its workspace", () => post().then(() => host.deleteWorkspace)],
  ];

  it.each(DELETIONS)("deletes a file with %s", async (_name, prepare) => {
    const remove = await prepare();
    expect(await held()).toEqual({ objects: 1, rows: 1 });
    await remove();
    await expect.poll(held).toEqual({ objects: 0, rows: 0 });
  });

  it.each(DELETIONS)("deletes a file with %s during an outage, once that is over", async (_name, prepare) => {
    const remove = await prepare();
    way.fault = DOWN;
    await remove();
    expect(await held()).toEqual({ objects: 1, rows: 1 });
    way.mend();
    await expectSwept();
  });

  it("deletes an unsent file when it expires", async () => {
    await upload(server.url, workspace, CONTENT);
    await pool.query("update threadline.attachments set expires_at = now() where workspace = $1", [workspace]);
    await pool.query("update threadline.files set discard_at = now() where workspace = $1", [workspace]);
    await expectSwept();
    expect(await rowsIn("attachments")).toBe(0);
  });

  it("deletes a file that was on its way when its workspace was deleted", async () => {
    const { arrived, release } = holdNext("PUT");
    const uploading = upload(server.url, workspace, CONTENT).catch((error) => error);
    await arrived;
    await host.deleteWorkspace();
    release();
    expect(await uploading).toMatchObject({ code: "GONE" });
    expect(await held()).toEqual({ objects: 0, rows: 0 });
  });

  it("deletes a file that S3 stores only after the upload has failed", async () => {
    let storeLate = async () => {};
    way.fault = (incoming, outgoing, passOn) => {
      if (incoming.method !== "PUT") return passOn();
      storeLate = () => bucket.put(incoming.url as string);
      incoming.resume().on("end", () => outgoing.writeHead(504).end());
    };
    await expect(upload(server.url, workspace, CONTENT)).rejects.toMatchObject({ code: "UNAVAILABLE" });
    await storeLate();
    expect(await held()).toEqual({ objects: 1, rows: 1 });
    const hasten = "update threadline.files set discard_at = discard_at - interval '5 min' where workspace = $1";
    await pool.query(hasten, [workspace]);
    await expectSwept();
  });

  it("deletes files in the database while S3 hangs", async () => {
    const other = newWorkspace();
    const [inDatabase, inS3] = [await postToDatabase(other), await post()];
    const hanging = new Set<unknown>();
    way.fault = (_incoming, outgoing) => hanging.add(outgoing.on("close", () => hanging.delete(outgoing)));
    await bo.deleteComment({ id: inS3.comment.id });
    await expect.poll(() => hanging.size).toBe(1);
    const [first] = hanging;
    await (await overHttp(server.url, { workspace: other })).deleteComment({ id: inDatabase.comment.id });
    await expect.poll(() => rowsIn("file_chunks", other)).toBe(0);
    expect(hanging.has(first)).toBe(true);
  });

  it("answers 503 for a missing bucket, and tells only the log why", async () => {
    const { id } = await post();
    const misled = await serverWith({ ...env, THREADLINE_S3_URL: `${way.url}-absent` });
    const { status, bytes } = await download(misled.url, workspace, id);
    await misled.stop();
    expect([status, JSON.parse(String(bytes)).code]).toEqual([503, "UNAVAILABLE"]);
    expect(String(bytes)).not.toContain("Bucket");
    expect(misled.logLines.join()).toContain("NoSuchBucket. Create the bucket, or check THREADLINE_S3_URL.");
    expect(misled.logLines.join()).not.toContain(bucket.settings.secretAccessKey);
  });

  it("exports from both places, and imports into S3", async () => {
    const ids = [(await postToDatabase(workspace)).id, (await post()).id];
    const copy = newWorkspace();
    await importInto(server.url, copy, await exportOf(server.url, workspace));
    expect(await Promise.all(ids.map((id) => isWhole(id, copy)))).toEqual([true, true]);
    expect(await bucket.keysOf(copy)).toHaveLength(2);
  });

  it("gives no export during an outage, rather than one without its files", async () => {
    await post();
    way.fault = DOWN;
    await expect(exportOf(server.url, workspace)).rejects.toMatchObject({ code: "UNAVAILABLE" });
  });

  it("leaves out a file that is deleted during an export", async () => {
    const { id, comment } = await post();
    const { arrived, release } = holdNext("GET");
    const exporting = exportOf(server.url, workspace);
    await arrived;
    await bo.editComment({ id: comment.id, body: "No", attachments: [] });
    await expect.poll(held).toEqual({ objects: 0, rows: 0 });
    release();
    const file = await exporting;
    expect(recordsIn(file).filter(({ type }) => type === "attachment")).toMatchObject([{ id, deleted: true }]);

    const copy = newWorkspace();
    await importInto(server.url, copy, file);
    const imported = await (await overHttp(server.url, { workspace: copy })).getComment({ id: comment.id });
    expect([imported.body, imported.attachments]).toEqual(["See", undefined]);
  });
});
