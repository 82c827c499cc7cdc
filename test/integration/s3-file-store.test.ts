import { createHash, randomBytes, randomUUID } from "node:crypto";
import { buffer } from "node:stream/consumers";
import { inspect } from "node:util";
import { beforeEach, describe, expect, it } from "vitest";
import { createS3FileStore } from "../../apps/server/src/attachments/s3/s3-file-store.ts";
import { bytesOf } from "../support/bytes.ts";
import { DOWN, type Fault, faultyWayTo, HANGING, newBucket } from "../support/s3.ts";
import { type Bucket, hasSwift } from "../support/swift.ts";

const CONTENT = randomBytes(300_000);
const WHOLE = { start: 0, end: CONTENT.length - 1 };

const answering =
  (status: number, body = ""): Fault =>
  (incoming, outgoing) =>
    incoming.resume().on("end", () => outgoing.writeHead(status).end(body));

describe.skipIf(!hasSwift)("the S3 file store", () => {
  let bucket: Bucket;
  let way: Awaited<ReturnType<typeof faultyWayTo>>;
  const id = randomUUID();
  const storeWith = (settings = {}, silenceMs?: number) =>
    createS3FileStore({ ...bucket.settings, url: way.url, ...settings }, silenceMs);

  beforeEach(async () => {
    bucket = await newBucket();
    way = await faultyWayTo(bucket.settings.url);
  });

  /** What a put, a read and a deletion each fail with. */
  function failuresOf(store: ReturnType<typeof storeWith>, content = CONTENT) {
    const calls = [store.put("a", id, bytesOf(content)), buffer(store.read("a", id, WHOLE)), store.delete("a", id)];
    return Promise.all(calls.map((call) => call.then(() => "no failure").catch((error) => error)));
  }

  const allUnavailable = (cause: string) =>
    Array(3).fill({ code: "UNAVAILABLE", cause: { message: expect.stringContaining(cause) } });

  function once(fault: Fault) {
    way.fault = (...request) => {
      way.fault = undefined;
      fault(...request);
    };
  }

  it.each([
    ["", ""],
    ["/", ""],
    ["/our files/é/", "our files/é/"],
  ])("keeps a file under the prefix %j and its workspace's hash", async (prefix, kept) => {
    await storeWith({ url: bucket.settings.url + prefix }).put("../x", id, bytesOf(CONTENT));
    expect(await bucket.keys()).toEqual([`${kept}${createHash("sha256").update("../x").digest("hex")}/${id}`]);
  });

  it.each([
    ["THREADLINE_S3_SECRET_ACCESS_KEY", () => ({ secretAccessKey: "wrong" })],
    ["THREADLINE_S3_ACCESS_KEY_ID", () => ({ accessKeyId: "some:body" })],
    ["THREADLINE_S3_REGION", () => ({ region: "eu-west-1" })],
    ["THREADLINE_S3_URL", () => ({ url: `${bucket.settings.url}-absent` })],
  ])("names %s when it is wrong, also for a large file", async (variable, wrong) => {
    const store = storeWith({ url: bucket.settings.url, ...wrong() });
    expect(await failuresOf(store, Buffer.alloc(8 << 20))).toMatchObject(allUnavailable(variable));
  });

  it("does not take another server's 404 for a deleted file, or try it again", async () => {
    way.fault = answering(404, "<h1>Not found</h1>");
    expect(await failuresOf(storeWith())).toMatchObject(allUnavailable("404"));
    expect(way.requests).toBe(3);
  });

  it("sends the session token, and keeps it out of errors even if the answer quotes it", async () => {
    const sent: unknown[] = [];
    way.fault = (incoming, ...rest) => {
      sent.push(incoming.headers["x-amz-security-token"]);
      answering(400, `<Code>ExpiredToken</Code><Message>${incoming.rawHeaders}</Message>`)(incoming, ...rest);
    };
    const failures = await failuresOf(storeWith({ sessionToken: "our-session" }));
    expect(failures).toMatchObject(allUnavailable("THREADLINE_S3_SESSION_TOKEN"));
    expect(sent).toEqual(Array(3).fill("our-session"));
    expect(inspect(failures, { depth: 9 })).not.toMatch(/our-session|Signature=|threadline:tests/);
  });

  it.each([
    ["a lost connection", DOWN],
    ["a 503", answering(503, "<Code>SlowDown</Code>")],
  ])("tries again after %s, but only twice", async (_name, fault) => {
    const store = storeWith();
    once(fault);
    await store.put("a", id, bytesOf(CONTENT));
    once(fault);
    expect((await buffer(store.read("a", id, WHOLE))).equals(CONTENT)).toBe(true);
    once(fault);
    await store.delete("a", id);
    expect(await bucket.keys()).toEqual([]);

    Object.assign(way, { fault, requests: 0 });
    expect(await failuresOf(store)).toMatchObject(allUnavailable(""));
    expect(way.requests).toBe(9);
  });

  it("gives up on a server that is silent", async () => {
    way.fault = HANGING;
    expect(await failuresOf(storeWith({}, 50))).toMatchObject(allUnavailable("silent"));
  });

  it("gives up on an answer that falls silent before its first byte", async () => {
    way.fault = (_incoming, outgoing) => outgoing.writeHead(200, { "content-length": CONTENT.length }).flushHeaders();
    await expect(buffer(storeWith({}, 200).read("a", id, WHOLE))).rejects.toMatchObject({ code: "UNAVAILABLE" });
  });

  it("goes on from where a download broke off", async () => {
    const store = storeWith();
    await store.put("a", id, bytesOf(CONTENT));
    let cut = () => {};
    once((_incoming, outgoing) => {
      outgoing.writeHead(200, { "content-length": CONTENT.length }).write(CONTENT.subarray(0, 1_000));
      cut = () => outgoing.destroy();
    });
    const pieces = [];
    for await (const piece of store.read("a", id, WHOLE)) {
      pieces.push(piece);
      cut();
    }
    expect(Buffer.concat(pieces).equals(CONTENT)).toBe(true);
  });

  it("serves nothing from a server that ignores the range", async () => {
    way.fault = (_incoming, outgoing) => outgoing.end(CONTENT);
    await expect(buffer(storeWith().read("a", id, { start: 5, end: 9 }))).rejects.toMatchObject({
      code: "UNAVAILABLE",
    });
  });
});
