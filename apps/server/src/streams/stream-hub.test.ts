import { Writable } from "node:stream";
import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { StreamHub } from "./stream-hub.ts";

const caller = { workspace: "acme", subject: "ana", role: "member" };
let changes;
let log;
let hub;
let admit;
let isLetIn;
let loadContent;
let body;
let statusVersion;

beforeEach(() => {
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval", "setTimeout", "clearTimeout"] });
  changes = [];
  log = {
    head: vi.fn(async () => ({ seq: changes.length, tag: 0 })),
    read: vi.fn(async (_workspace, seq, limit) => changes.slice(seq, seq + limit)),
  };
  body = "Hello";
  isLetIn = true;
  admit = vi.fn(async (viewer, asked) => ({
    viewer: { ...viewer, isUnderGrants: !isLetIn },
    visible: asked.filter((change) => isLetIn || !change.resourceId),
  }));
  loadContent = vi.fn(async () => {
    const comment = { body };
    return () => ({ comment });
  });
  statusVersion = 1;
  const workspaces = { view: async () => ({ head: await log.head(), statusVersion }) };
  hub = new StreamHub({ changes: log, workspaces }, admit, loadContent, (error) => expect.unreachable(String(error)));
});

afterEach(() => {
  hub.stop();
  vi.useRealTimers();
});

async function write(count, fields = {}) {
  for (let n = 0; n < count; n++) {
    changes.push({
      seq: changes.length + 1,
      tag: 0,
      previousTag: 0,
      kind: "comment.created",
      resourceType: "run",
      resourceId: "1",
      commentId: "c",
      ...fields,
    });
  }
  hub.hint("acme");
  await new Promise(setImmediate);
}

async function open({ stalled = false, ...request } = {}) {
  const reader = { frames: [], stalled, resume() {} };
  const out = new Writable({
    write(chunk, _encoding, done) {
      reader.frames.push(...String(chunk).split(/(?<=\n\n)/));
      if (reader.stalled) reader.resume = done;
      else done();
    },
  });
  await hub.open({ caller, ...request }, () => out);
  await new Promise(setImmediate);
  return Object.assign(reader, { out });
}

async function until(isSo) {
  for (let turns = 0; turns < 5_000 && !isSo(); turns++) await new Promise(setImmediate);
  expect(isSo()).toBe(true);
}

/** Holds the next load of content, and gives the function that lets it go. */
function holdLoad() {
  const load = loadContent.getMockImplementation();
  let release;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  loadContent.mockImplementationOnce(() => released.then(load));
  return release;
}

const include = ["comment"];
const idsOf = (frames) => frames.map((frame) => frame.split("\n")[0]);

it("reads the log once however many listen, and not at all once nobody does", async () => {
  const readers = await Promise.all(Array.from({ length: 20 }, () => open()));
  log.read.mockClear();
  await write(1);
  expect(log.read).toHaveBeenCalledTimes(1);
  expect(readers.map(({ frames }) => frames.length)).toEqual(Array(20).fill(2));

  for (const { out } of readers) out.destroy();
  log.head.mockClear();
  await write(1);
  await vi.advanceTimersByTimeAsync(3_000);
  expect(log.head).not.toHaveBeenCalled();
});

it("buffers little for a slow reader, and gives it everything once it reads again", async () => {
  const reader = await open({ stalled: true });
  await write(20_000);
  expect(reader.out.writableLength).toBeLessThan(300_000);
  reader.stalled = false;
  reader.resume();
  await until(() => reader.frames.length >= 20_001);
  expect(new Set(reader.frames).size).toBe(20_001);
  expect(reader.frames).toHaveLength(20_001);
});

it("drops a reader that stays stalled", async () => {
  const { out } = await open({ stalled: true });
  await write(20_000);
  await vi.advanceTimersByTimeAsync(10_000);
  expect(out.destroyed).toBe(true);
});

it("sends a heartbeat every fifteen seconds", async () => {
  const { frames } = await open();
  await vi.advanceTimersByTimeAsync(30_000);
  expect(frames.filter((frame) => frame.includes("event: heartbeat"))).toHaveLength(2);
});

it("admits an idle reader again only after a status has changed, and until that succeeds", async () => {
  const reader = await open();
  await vi.advanceTimersByTimeAsync(1_000);
  admit.mockClear();
  await vi.advanceTimersByTimeAsync(3_000);
  expect(admit).not.toHaveBeenCalled();

  statusVersion += 1;
  admit.mockRejectedValueOnce({ code: "UNAVAILABLE" }).mockRejectedValueOnce({ code: "UNAUTHENTICATED" });
  await vi.advanceTimersByTimeAsync(1_000);
  expect(reader.out.writableEnded).toBe(false);
  await vi.advanceTimersByTimeAsync(1_000);
  expect(reader.out.writableEnded).toBe(true);
});

it("limits one user's streams", async () => {
  await Promise.all(Array.from({ length: 100 }, () => open()));
  await expect(open()).rejects.toMatchObject({ code: "RATE_LIMITED" });
});

it("keeps changes in order behind one that waits for its content, and the cursor before it", async () => {
  const { frames } = await open({ include });
  const release = holdLoad();
  await write(1);
  await write(1, { kind: "comment.deleted" });
  await vi.advanceTimersByTimeAsync(15_000);
  expect(idsOf(frames)).toEqual(idsOf([frames[0], frames[0]]));
  release();
  await until(() => frames.length === 4);
  expect(frames.slice(2)).toEqual([expect.stringContaining("Hello"), expect.stringContaining("comment.deleted")]);
});

it("gives no content from a load that began before its change", async () => {
  await open({ include, chosen: { names: new Set(["run:1"]), prefixes: [] } });
  const { frames } = await open({ include, chosen: { names: new Set(["run:2"]), prefixes: [] } });
  const release = holdLoad();
  await write(1);
  await until(() => loadContent.mock.calls.length === 1);
  await write(1, { resourceId: "2" });
  release();
  await until(() => frames.length === 2);
  expect(loadContent).toHaveBeenCalledTimes(2);
});

it.each([
  ["is refused", () => admit.mockRejectedValue(new Error("Deactivated"))],
  ["has expired", (reader) => Object.assign(reader, { expiresAt: 0 })],
])("sends nothing to a reader who %s by the end of the load", async (_, loseAccess) => {
  const reader = { ...caller };
  const { frames, out } = await open({ include, caller: reader });
  const release = holdLoad();
  await write(1);
  loseAccess(reader);
  release();
  await until(() => out.destroyed);
  expect(frames.join()).not.toContain("Hello");
});

it("keeps little text for a slow reader, and loads the rest afresh", async () => {
  const reader = await open({ include, stalled: true });
  body = "old ".repeat(2_500);
  await write(90);
  await until(() => reader.out.writableNeedDrain);
  expect(reader.out.writableLength).toBeLessThan(300_000);
  body = "new";
  reader.stalled = false;
  reader.resume();
  await until(() => reader.frames.length === 91);
  expect(new Set(idsOf(reader.frames)).size).toBe(91);
  expect(reader.frames.at(-1)).toContain('"new"');
});

it("goes back to the log rather than queue without end behind a slow load", async () => {
  const { frames } = await open({ include });
  const release = holdLoad();
  await write(3_000);
  log.read.mockClear();
  release();
  await until(() => frames.length === 3_001);
  expect(new Set(idsOf(frames)).size).toBe(3_001);
  expect(log.read).toHaveBeenCalled();
});

it("replays for one of a workspace's streams at a time", async () => {
  await write(2_000);
  const read = log.read.getMockImplementation();
  let reading = 0;
  let most = 0;
  log.read.mockImplementation(async (workspace, seq, limit) => {
    if (limit > 1 && seq < changes.length) {
      most = Math.max(most, ++reading);
      await new Promise(setImmediate);
      reading--;
    }
    return read(workspace, seq, limit);
  });
  const readers = await Promise.all(Array.from({ length: 5 }, () => open({ after: { seq: 0, tag: 0 } })));
  await until(() => readers.every(({ frames }) => frames.length === 2_001));
  expect(most).toBe(1);
});

it.each([
  ["live", false],
  ["in a replay that is ahead of the tail", true],
])("checks what follows the first change of access, %s", async (_when, isReplay) => {
  await write(1);
  const live = await open();
  const signal = { kind: "access.changed", resourceType: undefined, resourceId: undefined, commentId: undefined };
  const hint = isReplay && vi.spyOn(hub, "hint").mockImplementation(() => {});
  isLetIn = false;
  await write(1, signal);
  await write(1);
  if (hint) log.head.mockResolvedValue({ seq: 1, tag: 0 });
  const reader = isReplay ? await open({ after: { seq: 0, tag: 0 } }) : live;
  await vi.waitFor(() => expect(reader.frames.join()).toContain("access.changed"));
  expect(reader.frames.join()).not.toContain("comment.created");
});

it("ends a stream that asks only for what there is, once it has caught up", async () => {
  await write(2);
  const { frames, out } = await open({ after: { seq: 0, tag: 0 }, until: "now" });
  await until(() => out.writableEnded);
  expect(frames.map((frame) => /event: (\w+)/.exec(frame)[1])).toEqual(["ready", "change", "change", "end"]);
});
