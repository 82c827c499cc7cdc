import { expect, it } from "vitest";
import { readSegments } from "./read-segments.ts";

const payloads = { read: ({ payload }) => ({ claims: [{ fields: payload }] }) };
const github = { registry: new Map([["webhook.push", []]]), payloads };

function logOf(length, fields = {}) {
  const event = { type: "webhook.push", status: "applied", payload: "{}", ...fields };
  const log = Array.from({ length }, (_, index) => ({ ...event, seq: index + 1 }));
  return async (_workspace, after) => log.slice(after, after + 500);
}

async function read(readLog, range = {}) {
  const found = [];
  const context = { github, stores: { mirror: { readLog } } };
  for await (const { events, position } of readSegments(context, { endsWith: () => false, ...range })) {
    found.push({ events: events.length, position });
  }
  return found;
}

it("gathers batches into segments, and leaves none out at the end", async () => {
  expect(await read(logOf(2_700))).toEqual([
    { events: 2_000, position: 2_000 },
    { events: 700, position: 2_700 },
  ]);
});

it.each([
  ["text", { body: "x".repeat(3_000) }],
  ["lists", { labels: Array(300).fill("nine-long") }],
])("makes shorter segments of events that claim long %s", async (_, fields) => {
  const segments = await read(logOf(1_001, { payload: JSON.stringify(fields) }));
  expect(segments.map(({ events }) => events)).toEqual([1_000, 1]);
});

it("moves past events that it leaves out, and stops where it is told to", async () => {
  const range = { prefix: "rest.", endsWith: (batch) => batch.at(-1).seq >= 600 };
  expect(await read(logOf(2_700), range)).toEqual([{ events: 0, position: 1_000 }]);
});

it("fails if a read fails while the batch before it is being used", async () => {
  const readLog = logOf(1_000);
  const failing = (workspace, after) => (after > 0 ? Promise.reject(new Error("Lost")) : readLog(workspace, after));
  await expect(read(failing)).rejects.toThrow("Lost");
});
