import { randomBytes, randomUUID } from "node:crypto";
import { once } from "node:events";
import { request } from "node:http";
import { json } from "node:stream/consumers";
import sharp from "sharp";
import { describe, expect, it } from "vitest";
import { newWorkspace, RUN_1, RUN_2 } from "../support/fixtures.ts";
import { picture } from "../support/photos.ts";
import { tokenFor } from "../support/server.ts";
import { mcpClient, overHttp, overMcp } from "../support/transports.ts";
import { useServer, useWorkspace } from "../support/workspace.ts";

const MB = 1024 * 1024;
const server = useServer({
  THREADLINE_ATTACHMENT_MB: "1",
  THREADLINE_ATTACHMENT_QUOTA_MB: "3",
  THREADLINE_WRITES_PER_MINUTE: "10000",
});
const team = useWorkspace(server);

const HOST = { sub: "host", roles: ["service"] };
const authorized = async (claims = {}) => ({
  authorization: `Bearer ${await tokenFor({ workspace: team.workspace, ...claims })}`,
});
const uploadUrl = (query = {}) => `${server.url}/attachments?${new URLSearchParams({ ...RUN_1, name: "a", ...query })}`;
const get = async (path: string, claims = {}, headers = {}) =>
  fetch(server.url + path, { headers: { ...(await authorized(claims)), ...headers } });
const bytesOf = async (response: Response) => Buffer.from(await response.arrayBuffer());
const statusOf = async (file, claims = {}) => (await get(`/attachments/${file.id}`, claims)).status;

async function upload(body = Buffer.from("Hello"), query = {}, claims = {}, headers = {}) {
  const init = { method: "POST", body, duplex: "half", headers: { ...(await authorized(claims)), ...headers } };
  const response = await fetch(uploadUrl(query), init);
  const answer = await response.json();
  if (response.status !== 201) throw answer;
  return answer;
}

/** Sends the headers of an upload and never its body. */
async function refusalOf(size: number, claims = {}) {
  const sent = request(uploadUrl(), {
    method: "POST",
    headers: { ...(await authorized(claims)), "content-length": size },
  });
  sent.flushHeaders();
  const [response] = await once(sent, "response");
  const body = await json(response);
  sent.destroy();
  return body;
}

describe("a file", () => {
  it("is its uploader's alone until it is posted", async () => {
    const bytes = randomBytes(700_000);
    const file = await upload(bytes, { name: "weights.bin" });
    expect(file).toEqual({ id: expect.any(String), name: "weights.bin", size: 700_000, type: expect.any(String) });
    expect([await statusOf(file), await statusOf(file, { sub: "ana" }), await statusOf(file, HOST)]).toEqual([
      200, 404, 404,
    ]);
    expect((await team.ana.createAttachmentLinks({ ids: [file.id] })).links).toEqual([]);

    const comment = await team.bo.createComment({ ...RUN_1, attachments: [file.id] });
    expect(comment).toMatchObject({ body: "", attachments: [file] });
    expect((await team.ana.getTimeline(RUN_1)).entries[0].comment.attachments).toEqual([file]);
    expect((await bytesOf(await get(`/attachments/${file.id}`, { sub: "ana" }))).equals(bytes)).toBe(true);
    expect(await statusOf(file, { workspace: newWorkspace() })).toBe(404);
    expect(await statusOf(file, { resources: ["run:2"] })).toBe(404);
    expect((await fetch(`${server.url}/attachments/${file.id}`)).status).toBe(401);

    await team.host.setAccess({ resources: [{ ...RUN_1, grants: [{ subject: "ana", role: "viewer" }] }] });
    expect([await statusOf(file), await statusOf(file, { sub: "ana" })]).toEqual([404, 200]);
  });

  it.each(["application/json", "application/x-www-form-urlencoded", "multipart/form-data", "no type;;"])(
    "is kept as it is when sent as %s",
    async (type) => {
      const file = await upload(Buffer.from('{"a":  1'), {}, {}, { "content-type": type });
      expect(await (await get(`/attachments/${file.id}`)).text()).toBe('{"a":  1');
    },
  );

  it("can be deleted only by its uploader, and only until it is posted", async () => {
    const { id } = await upload();
    await expect(team.ana.deleteAttachment({ id })).rejects.toMatchObject({ code: "NOT_FOUND" });
    await team.post({ attachments: [id] });
    await expect(team.ana.deleteAttachment({ id })).rejects.toMatchObject({ code: "NOT_FOUND" });
    await expect(team.bo.deleteAttachment({ id })).rejects.toMatchObject({ code: "CONFLICT" });
    expect(await statusOf({ id })).toBe(200);
  });

  it("may be empty", async () => {
    const response = await get(`/attachments/${(await upload(Buffer.alloc(0))).id}`);
    expect([response.status, await response.text()]).toEqual([200, ""]);
  });

  it("is served by ranges", async () => {
    const bytes = randomBytes(600_000);
    const path = `/attachments/${(await upload(bytes)).id}`;
    const ranges = {
      "0-0": [0, 0],
      "262100-524300": [262_100, 524_300],
      "599990-": [599_990, 599_999],
      "-5": [599_995, 599_999],
    };
    for (const [range, [start, end]] of Object.entries(ranges)) {
      const response = await get(path, {}, { range: `bytes=${range}` });
      expect([response.status, response.headers.get("content-range")]).toEqual([206, `bytes ${start}-${end}/600000`]);
      expect((await bytesOf(response)).equals(bytes.subarray(start, end + 1))).toBe(true);
    }
    expect(await bytesOf(await get(path, {}, { range: "bytes=-600001" }))).toHaveLength(600_000);
    expect((await get(path, {}, { range: "bytes=600000-" })).status).toBe(416);
    expect(await bytesOf(await get(path, {}, { range: "bytes=0-0", "if-range": '"old"' }))).toHaveLength(600_000);

    const { headers } = await fetch(server.url + path, { method: "HEAD", headers: await authorized() });
    expect(headers.get("content-length")).toBe("600000");
    expect(headers.get("cache-control")).toBe("private, no-cache, no-transform");
    expect((await get(path, {}, { "if-none-match": headers.get("etag") })).status).toBe(304);
  });

  it("stands in for an empty text in the inbox, and is found by its name", async () => {
    const file = await upload(undefined, { name: "loss_curve.csv" });
    await team.post({ body: " ", mentions: ["ana"], attachments: [file.id] });
    await expect
      .poll(async () => (await team.ana.listNotifications()).notifications[0]?.preview)
      .toBe("loss_curve.csv");
    expect((await team.ana.searchComments({ q: "curve" })).comments[0].snippet.text).toBe("loss_curve.csv");
  });
});

describe("attaching", () => {
  it("refuses what is not the caller's own unsent upload for that resource, as it does an unknown id", async () => {
    const [own, posted] = [await upload(), await upload()];
    await team.post({ attachments: [posted.id] });
    const others = [posted, await upload(undefined, {}, { sub: "ana" }), await upload(undefined, RUN_2), { id: "x" }];
    const unknown = await team.post({ attachments: [randomUUID()] }).catch((error) => error);
    expect(unknown).toMatchObject({ code: "BAD_REQUEST", data: { field: "attachments" } });
    for (const { id } of others) {
      await expect(team.post({ attachments: [own.id, id] })).rejects.toEqual({
        ...unknown,
        data: { ...unknown.data, id },
      });
    }
    expect(await statusOf(own, { sub: "ana" })).toBe(404);
    expect((await team.bo.listComments(RUN_1)).comments).toHaveLength(1);
  });

  it("gives a file to only one of two comments at once", async () => {
    const { id } = await upload();
    const outcomes = await Promise.allSettled([team.post({ attachments: [id] }), team.post({ attachments: [id] })]);
    expect(outcomes.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
  });

  it("can be repeated under an idempotency key, but not with other files", async () => {
    const fields = { attachments: [(await upload()).id], idempotencyKey: "k" };
    expect(await team.post(fields)).toEqual(await team.post(fields));
    await expect(team.post({ ...fields, attachments: [] })).rejects.toMatchObject({ code: "CONFLICT" });
  });

  it("in an edit keeps, adds, orders and drops files", async () => {
    const [a, b, c] = [await upload(), await upload(), await upload()];
    const { id } = await team.post({ attachments: [a.id, b.id] });
    expect(await team.bo.editComment({ id, body: "" })).toMatchObject({ attachments: [a, b], version: 2 });
    expect(await team.bo.editComment({ id, body: "", attachments: [c.id, a.id] })).toMatchObject({
      attachments: [c, a],
      version: 3,
    });
    expect(await Promise.all([a, b, c].map((file) => statusOf(file, { sub: "ana" })))).toEqual([200, 404, 200]);

    await expect(team.bo.editComment({ id, body: "", attachments: [] })).rejects.toMatchObject({
      data: { field: "body" },
    });
    expect(await statusOf(a)).toBe(200);
    expect(await team.bo.editComment({ id, body: "None", attachments: [] })).not.toHaveProperty("attachments");
  });
});

it("gives links that need no token, fit one file, and stop when it is deleted", async () => {
  const [a, b] = [await upload(), await upload()];
  const { id } = await team.post({ attachments: [a.id, b.id] });
  const { links } = await team.ana.createAttachmentLinks({ ids: [a.id, "unknown", randomUUID()] });
  const [{ path }] = links;
  const follow = (link: string) => fetch(server.url + link);
  expect([links.length, await (await follow(path)).text()]).toEqual([1, "Hello"]);
  const later = path.replace(/\.(\d+)\./, (_all, time) => `.${Number(time) + 1}.`);
  for (const changed of [path.replace(a.id, b.id), later, `${path}x`, path.replace(/key=.*/, "key=AA")]) {
    expect((await follow(changed)).status, changed).toBe(404);
  }
  await team.bo.deleteComment({ id });
  expect((await follow(path)).status).toBe(404);
});

describe("limits", () => {
  it("refuse before the body is read", async () => {
    expect(await refusalOf(MB + 1)).toMatchObject({ code: "PAYLOAD_TOO_LARGE", data: { maxBytes: MB } });
    expect(await refusalOf(5, { roles: ["viewer"] })).toMatchObject({ code: "FORBIDDEN" });
    expect(await refusalOf(5, { resources: ["run:2"] })).toMatchObject({ code: "NOT_FOUND" });
    const files = await Promise.all([1, 2, 3].map(() => upload(Buffer.alloc(MB))));
    expect(await refusalOf(1)).toMatchObject({ code: "PAYLOAD_TOO_LARGE", data: { quotaBytes: 3 * MB } });
    await team.bo.deleteAttachment({ id: files[0].id });
    expect(await upload(Buffer.alloc(MB))).toMatchObject({ size: MB });
  });

  it("hold for a body of no stated length", async () => {
    const streamed = (size: number) => upload(new Blob([Buffer.alloc(size)]).stream());
    expect(await streamed(MB)).toMatchObject({ size: MB });
    await expect(streamed(MB + 1)).rejects.toMatchObject({ code: "PAYLOAD_TOO_LARGE" });
  });

  it("hold for uploads at once", async () => {
    const outcomes = await Promise.allSettled([1, 2, 3, 4, 5].map(() => upload(Buffer.alloc(MB))));
    expect(outcomes.filter(({ status }) => status === "fulfilled")).toHaveLength(3);
  });

  it("leave one person a hundred unsent files", async () => {
    const outcomes = await Promise.allSettled(
      Array.from({ length: 50 }, () =>
        upload()
          .then(() => upload())
          .then(() => upload()),
      ),
    );
    expect(outcomes.some(({ reason }) => reason?.code === "CONFLICT")).toBe(true);
    expect(await refusalOf(1)).toMatchObject({ code: "CONFLICT" });
    expect(await upload(undefined, {}, { sub: "ana" })).toHaveProperty("id");
  });
});

describe("an agent", () => {
  it("attaches a text, and reads a long one in parts", async () => {
    const agent = await overMcp(server.url, { workspace: team.workspace, sub: "helper" });
    const text = "日本語 😀".repeat(6_000);
    const { id } = await agent.attachFile({ ...RUN_1, name: "log.txt", text });
    let [read, offset] = ["", 0];
    while (offset !== undefined) {
      const part = await agent.viewAttachment({ id, offset });
      [read, offset] = [read + part.text, part.nextOffset];
    }
    expect(read).toBe(text);
  });

  it("attaches an image, and sees it at a size for a model", async () => {
    const client = await mcpClient(server.url, { workspace: team.workspace, sub: "helper" });
    const base64 = (await picture(3_136, 200).png().toBuffer()).toString("base64");
    const attached = await client.callTool({ name: "attach_file", arguments: { ...RUN_1, name: "a.png", base64 } });
    const { content } = await client.callTool({
      name: "view_attachment",
      arguments: { id: attached.structuredContent.id },
    });
    expect(JSON.parse(content[0].text)).toEqual({ attachment: attached.structuredContent });
    expect(content[1]).toMatchObject({ type: "image", mimeType: "image/webp" });
    expect(await sharp(Buffer.from(content[1].data, "base64")).metadata()).toMatchObject({ width: 1_568, height: 100 });
  });

  it.each([{}, { text: "a", base64: "YQ==" }, { base64: "data:image/png;base64,YQ==" }])("is refused %j", (content) =>
    expect(team.bo.attachFile({ ...RUN_1, name: "a", ...content })).rejects.toMatchObject({ code: "BAD_REQUEST" }),
  );
});

describe("an export", () => {
  const bytes = randomBytes(MB);

  async function exported() {
    const [large, empty] = [await upload(bytes), await upload(Buffer.alloc(0))];
    await upload(Buffer.from("unsent"));
    const { id } = await team.post({ body: "", attachments: [large.id, empty.id] });
    await team.bo.editComment({ id, body: "With text now" });
    const lines = (await (await get("/workspace/export", HOST)).text()).trim().split("\n");
    return { large, empty, id, lines, copy: { ...HOST, workspace: newWorkspace() } };
  }

  async function importInto(claims: object, lines: string[], query = "") {
    const init = { method: "POST", headers: await authorized(claims), body: lines.join("\n") };
    return (await fetch(`${server.url}/workspace/import${query}`, init)).json();
  }

  it("carries the posted files, and importing it again adds none", async () => {
    const { large, empty, id, lines, copy } = await exported();
    expect(await importInto(copy, lines)).toMatchObject({ imported: { attachment: 2 }, refused: 0 });
    expect((await (await overHttp(server.url, copy)).getComment({ id })).attachments).toEqual([large, empty]);
    expect((await bytesOf(await get(`/attachments/${large.id}`, copy))).equals(bytes)).toBe(true);
    expect(await statusOf(empty, copy)).toBe(200);
    expect(lines.join()).not.toContain(btoa("unsent"));
    expect((await importInto(copy, lines)).imported.attachment ?? 0).toBe(0);
  });

  it("that lacks a piece stores no part of that file, and the whole one then completes it", async () => {
    const { large, lines, copy } = await exported();
    const damaged = lines.toSpliced(
      lines.findIndex((line) => /"offset":[1-9]/.test(line)),
      1,
    );
    expect((await importInto(copy, damaged)).refusals[0].message).toContain("pieces of this file");
    expect(await statusOf(large, copy)).toBe(404);
    await importInto(copy, lines);
    expect(await statusOf(large, copy)).toBe(200);
  });

  it("is told in a dry run which files are there already, or would pass a limit", async () => {
    const { lines, copy } = await exported();
    const dryRun = (claims: object, file = lines) => importInto(claims, file, "?dryRun");
    expect(await dryRun(copy)).toMatchObject({ imported: { attachment: 2 }, refused: 0 });
    expect((await dryRun(HOST)).imported.attachment ?? 0).toBe(0);
    const larger = lines.map((line) => line.replace(`"size":${MB}`, `"size":${MB + 1}`));
    expect((await dryRun(copy, larger)).refusals).toMatchObject([{ message: expect.stringContaining("at most 1 MB") }]);
    for (const size of [MB, MB, 1]) await upload(Buffer.alloc(size), {}, copy);
    expect((await dryRun(copy)).refusals).toMatchObject([{ message: expect.stringContaining("no room") }]);
  });

  it("in which a comment's only content was deleted meanwhile gives a copy that can be moved again", async () => {
    await team.post({ body: "", attachments: [(await upload()).id] });
    const linesOf = async (claims: object) => (await (await get("/workspace/export", claims)).text()).split("\n");
    const [copy, next] = [newWorkspace(), newWorkspace()].map((workspace) => ({ ...HOST, workspace }));
    const lines = (await linesOf(HOST)).map((line) => line.replace(/"base64":"[^"]*"/, '"base64":"","deleted":true'));
    await importInto(copy, lines);
    expect(await importInto(next, await linesOf(copy))).toMatchObject({ imported: { comment: 1 }, refused: 0 });
  });

  it("cannot make an edit delete the file of another comment", async () => {
    const { large, id, lines } = await exported();
    const line = lines.find((each) => JSON.parse(each).type === "comment");
    const twin = randomUUID();
    await importInto(HOST, [line.replace(id, twin)]);
    await team.bo.editComment({ id: twin, body: "Without", attachments: [] });
    expect(await statusOf(large)).toBe(200);
  });

  it("does not bring back a file that an edit has dropped", async () => {
    const { large, id, lines } = await exported();
    await team.bo.editComment({ id, body: "Without", attachments: [] });
    await importInto(HOST, lines);
    expect(await statusOf(large)).toBe(404);
  });
});
