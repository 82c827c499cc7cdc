import { beforeEach, expect, it } from "vitest";
import { tablesHolding } from "../support/databases.ts";
import type { Comment, Item } from "./fake/records.ts";
import { pass, useRig } from "./rig.ts";

const t = useRig();
let item: Item;
let comment: Comment;

const askedFor = (pattern: RegExp) => t.github.asked.filter(({ target }) => pattern.test(target));

beforeEach(async () => {
  item = t.world.open(t.app);
  comment = t.world.comment(item);
  t.world.comment(item);
  t.world.webhooks = [];
  pass(5);
  await t.acme.backfill();
  pass(5);
});

it("hides a comment whose deletion was lost, on the daily sweep and not before", async () => {
  t.world.deleteComment(comment);
  await t.acme.poll();
  expect(await t.acme.comments(t.app.id)).toHaveLength(2);
  pass(86_400);
  await t.acme.poll();
  await t.acme.expectMirrored();
});

it.each(["item", "comment"])("logs a missing %s once, and its coming back", async (which) => {
  const thing = which === "item" ? item : comment;
  for (const [hidden, logged] of [
    [true, 1],
    [true, 0],
    [false, 1],
    [false, 0],
  ] as const) {
    thing.hidden = hidden;
    const before = await t.acme.logLength();
    await t.acme.sweep();
    expect((await t.acme.logLength()) - before).toBe(logged);
    await t.acme.expectMirrored();
    await t.acme.replay("rebuild");
    await t.acme.expectMirrored();
  }
});

it("hides nothing that a list left out but a probe finds", async () => {
  t.github.fault = (target) => (target.includes("sort=updated") ? { status: 200, body: [] } : undefined);
  expect(await t.acme.sweep()).toMatchObject({ status: "succeeded" });
  await t.acme.expectMirrored();
});

it("finds a lost deletion with one probe, and erases the text", async () => {
  t.world.editComment(comment, "GONE-CANARY");
  await t.acme.poll();
  t.world.delete(item);
  await t.acme.sweep();
  await t.acme.expectMirrored();
  expect(await tablesHolding(t.pool, "GONE-CANARY")).toEqual([]);
  expect(askedFor(/\/(issues|comments)\/\d+$/)).toHaveLength(1);
});

it("deletes nothing when issues are switched off, even in mid-run", async () => {
  t.github.fault = (target) => {
    if (target.includes("/issues?")) t.app.hasIssues = false;
  };
  await t.acme.sweep();
  expect(await t.acme.items(t.app.id)).toEqual([]);
  t.github.fault = undefined;
  t.app.hasIssues = true;
  await t.acme.sweep();
  await t.acme.expectMirrored();
});

it.each(["before", "during"])("follows a transfer made %s the sweep, comments and all", async (when) => {
  const lib = t.world.addRepository("acme/lib");
  if (when === "before") t.world.transfer(item, lib);
  t.github.fault = (target) => {
    if (!item.movedTo && /issues\?.*asc/.test(target)) t.world.transfer(item, lib);
  };
  await t.acme.sweep();
  await t.acme.expectMirrored();
  expect(await t.acme.call("listGitHubComments", { repositoryId: t.app.id, number: 1 })).toMatchObject({
    transferredTo: { repositoryId: lib.id, number: 1 },
  });
});

it.each(["delivered", "lost"])(
  "follows an item away and back, less a deleted comment, with webhooks %s",
  async (fate) => {
    t.world.transfer(t.world.transfer(item, t.world.addRepository("acme/lib")), t.app);
    if (fate === "delivered") await t.acme.deliverSent();
    t.world.deleteComment(comment);
    if (fate === "lost") await t.acme.sweep();
    await t.acme.sweep();
    await t.acme.expectMirrored();
  },
);

it("only hides an item that went where the token cannot see", async () => {
  t.world.transfer(item, Object.assign(t.world.addRepository("acme/secret"), { hidden: true }));
  expect(await t.acme.sweep()).toMatchObject({ status: "succeeded" });
  await t.acme.expectMirrored([t.app]);
  expect(await t.acme.payloads()).toContain(comment.body);
});

it("reads again what two webhooks of one second disagree about", async () => {
  for (const text of ["Z, first", "A, last"]) {
    t.world.edit(item, { title: text });
    t.world.editComment(comment, text);
  }
  await t.acme.deliverSent();
  expect(await t.acme.items(t.app.id)).toMatchObject([{ title: "Z, first" }]);
  expect(await t.acme.source()).toMatchObject({ waiting: 2 });

  // The lists say nothing, so only the re-read can put it right.
  t.github.fault = (target) => (target.includes("sort=updated") ? { status: 304 } : undefined);
  await t.acme.poll();
  await t.acme.expectMirrored();
  expect(await t.acme.source()).toMatchObject({ waiting: 0 });
});
