import { Writable } from "node:stream";
import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { StreamHub } from "./stream-hub.ts";

const caller = { workspace: "acme", subject: "ana", role: "member" };
let changes;
let log;
let hub;

beforeEach(() => {
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval", "setTimeout", "clearTimeout"] });
  changes = [];
  log = {
    head: vi.fn(async () => ({ seq: changes.length, tag: 0 })),
    read: vi.fn(async (_workspace, seq, limit) => changes.slice(seq, seq + limit)),
  };
  hub = new StreamHub(
    log,
    async (viewer) => viewer,
    (error) => expect.unreachable(String(error)),
  );
});

afterEach(() => {
  hub.stop();
  vi.useRealTimers();
});

async function write(count) {
  for (let n = 0; n < count; n++) {
    changes.push({
      seq: changes.length + 1,
      tag: 0,
      previousTag: 0,
      kind: "comment.created",
      resourceType: "run",
      resourceId: "1",
    });
  }
  hub.hint("acme");
  await new Promise(setImmediate);
}

async function open({ stalled = false } = {}) {
  const reader = { frames: [], stalled, resume() {} };
  const out = new Writable({
    write(chunk, _encoding, done) {
      reader.frames.push(String(chunk));
      if (reader.stalled) reader.resume = done;
      else done();
    },
  });
  await hub.open({ caller }, () => out);
  await new Promise(setImmediate);
  return Object.assign(reader, { out });
}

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
  await new Promise(setImmediate);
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

it("limits one user's streams", async () => {
  await Promise.all(Array.from({ length: 100 }, () => open()));
  await expect(open()).rejects.toMatchObject({ code: "RATE_LIMITED" });
});
