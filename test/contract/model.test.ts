import * as useCases from "@threadline/application";
import { type Caller, ResourceAccessPolicy, ThreadlineError } from "@threadline/domain";
import { createMemoryStores } from "@threadline/persistence-memory";
import fc from "fast-check";
import { expect, it } from "vitest";
import { anyPool, persistenceOn } from "../support/databases.ts";
import { newWorkspace, RUN_1, RUN_2, secondsAfterNoon } from "../support/fixtures.ts";
import { contextOver, nthId, runFeed } from "../support/use-cases.ts";

const SUBJECTS = ["ana", "bo", "cy"];
const RESOURCES = [RUN_1, RUN_2];

const subject = fc.constantFrom(...SUBJECTS);
const id = fc.nat(5).map(nthId);
const sometimes = <Value>(value: fc.Arbitrary<Value>) => fc.option(value, { nil: undefined, freq: 2 });
const body = fc.subarray(["red", "Grün", "数据", "@ana", "@cy"], { minLength: 1 }).map((words) => words.join(" "));
const resource = { resourceType: fc.constant("run"), resourceId: fc.constantFrom("1", "1", "1", "2") };
const emoji = fc.constantFrom("👍", "❤", "❤️");
const metadata = sometimes(fc.record({ line: fc.nat(1) }));

const WRITES: [weight: number, name: string, input: Record<string, fc.Arbitrary<unknown>>][] = [
  [10, "createComment", { ...resource, body, parentId: sometimes(id), metadata }],
  [1, "createComment", { ...resource, body: fc.constant("red"), idempotencyKey: fc.constant("k") }],
  [3, "editComment", { id, body, mentions: sometimes(fc.subarray(SUBJECTS)), version: sometimes(fc.constant(1)) }],
  [2, "deleteComment", { id }],
  [1, "purgeRevisions", { id }],
  [3, "resolveThread", { id }],
  [1, "reopenThread", { id }],
  [2, "addReaction", { id, emoji }],
  [1, "removeReaction", { id, emoji }],
  [4, "markResourceRead", { ...resource, commentId: sometimes(id) }],
  [3, "setFollow", { ...resource, threadId: sometimes(id), state: sometimes(fc.constantFrom("following", "muted")) }],
  [1, "readNotifications", { all: fc.constant(true), upTo: fc.nat(40).map(String) }],
  [1, "unreadNotifications", { ids: fc.array(fc.nat(40).map(String), { minLength: 10 }) }],
  [1, "postActivity", { ...resource, kind: fc.constant("note"), text: body, actor: sometimes(subject) }],
  [1, "describeResource", { ...resource, title: body }],
  [2, "syncMembers", { members: fc.array(fc.record({ subject, name: body }), { maxLength: 3 }) }],
  [1, "purgeResource", { resourceType: fc.constant("run"), resourceId: fc.constantFrom("2", "2", "1") }],
];

// The clock may stand still or run backwards, as it does across servers.
const step = fc.oneof(
  ...WRITES.map(([weight, name, input]) => ({
    weight,
    arbitrary: fc.record({ name: fc.constant(name), input: fc.record(input), by: subject, seconds: fc.nat(5) }),
  })),
);

const READS: [string, object][] = [
  ...RESOURCES.flatMap((on): [string, object][] => [
    ...[{}, { status: "open" }, { status: "resolved" }, { metadata: { line: 1 } }].map((filter): [string, object] => [
      "listComments",
      { ...on, ...filter },
    ]),
    ["getTimeline", on],
    ["getTimeline", { ...on, from: "end" }],
    ["getTimeline", { ...on, around: nthId(2) }],
  ]),
  ...[0, 1, 2].flatMap((n) =>
    ["listReplies", "listRevisions"].map((name): [string, object] => [name, { id: nthId(n) }]),
  ),
  ...[{ q: "grun" }, { q: "数据 red", status: "open" }, { mentioned: "ana" }, { author: "bo", ...RUN_1 }].map(
    (query): [string, object] => ["searchComments", query],
  ),
  ["listNotifications", {}],
  ["listNotifications", { unread: true }],
  ["listFollows", RUN_1],
  ["listResources", {}],
  ["listMembers", { q: "gr" }],
  ["countComments", { resourceType: "run", resourceIds: ["1", "2"] }],
  ["countComments", { resourceType: "run", resourceIds: ["1", "2"], unread: true }],
];

function run(context: useCases.Context, caller: Caller, name: string, input: object) {
  return useCases[name](context, caller, structuredClone(input)).catch((error: unknown) => {
    if (error instanceof ThreadlineError && error.code !== "UNAVAILABLE") return { refused: error.message };
    throw error;
  });
}

async function allPages(context: useCases.Context, caller: Caller, name: string, query: { from?: string }) {
  const pages = [];
  let cursor: string | undefined;
  do {
    const page = await run(context, caller, name, { ...query, limit: 3, cursor });
    cursor = query.from === "end" ? page.previousCursor : page.nextCursor;
    pages.push(page);
  } while (cursor);
  return pages;
}

it("gives the same answers on memory and in SQL, and counts what a list shows", async () => {
  const { stores } = persistenceOn(await anyPool());

  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 10, maxLength: 50, size: "max" }), async (steps) => {
      const workspace = newWorkspace();
      const as = (name: string): Caller => ({ workspace, subject: name, role: name === "bo" ? "admin" : "member" });
      let now = "";
      const [model, real] = [createMemoryStores(), stores].map((each) => contextOver(each, { now: () => now }));

      for (const { name, input, by, seconds } of steps) {
        now = secondsAfterNoon(seconds);
        expect(await run(real, as(by), name, input)).toEqual(await run(model, as(by), name, input));
        // The feed sometimes lags.
        if (seconds > 2) for (const each of [real, model]) await runFeed(each.stores, workspace);
        // This also fills the cache, which the next write must evict.
        const counts = { resourceType: "run", resourceIds: ["1"] };
        const { comments } = await run(real, as(by), "listComments", { ...RUN_1, limit: 100 });
        expect((await run(real, as(by), "countComments", counts)).counts[0]).toEqual({
          resourceId: "1",
          comments: comments.length,
          unresolved: comments.filter((comment) => !comment.parentId && !comment.resolvedAt).length,
          lastActivityAt: comments.at(-1)?.createdAt,
        });
      }

      const guest = (pattern: string) => ({ ...as("cy"), scope: ResourceAccessPolicy.scopeOf([pattern]) });
      for (const reader of [as("ana"), guest("run:1"), guest("run:2*")]) {
        for (const [name, query] of READS) {
          expect(await allPages(real, reader, name, query), name).toEqual(await allPages(model, reader, name, query));
        }
      }
      expect(await stores.changes.read(workspace, 0, 500)).toEqual(await model.stores.changes.read(workspace, 0, 500));
    }),
    { numRuns: 30, endOnFailure: true },
  );
}, 90_000);
