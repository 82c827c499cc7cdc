import { Writable } from "node:stream";
import * as useCases from "@threadline/application";
import { inMemory } from "@threadline/persistence-memory";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { PresenceHub } from "../../apps/server/src/presence/presence-hub.ts";
import { hasPostgres, persistenceOn, postgresPool } from "../support/databases.ts";
import { NOON, RUN_1 } from "../support/fixtures.ts";
import { as, contextOver } from "../support/use-cases.ts";

const workspace = "acme";
const contextOn = ({ stores }) => ({ ...contextOver(stores), hasPresence: true });
const set = (context, subject, fields = {}) =>
  as(context, { workspace, subject, ...fields }).setPresence({ ...RUN_1, state: "viewing", ...fields });

/** A hub that looks only when it is told to. */
function hubInMemory() {
  const context = contextOn(inMemory());
  const hub = new PresenceHub(context, (error) => expect.unreachable(String(error)));
  function join(subject: string, isSlow = false) {
    const frames: Buffer[] = [];
    const held: (() => void)[] = [];
    const out = new Writable({
      highWaterMark: isSlow ? 1 : undefined,
      write(frame, _encoding, done) {
        frames.push(frame);
        if (isSlow) held.push(done);
        else done();
      },
    });
    const reader = { caller: { workspace, subject, role: "member" }, resources: [RUN_1], out };
    onTestFinished(hub.follow(reader, { add() {}, remove() {} }));
    const totals = () => frames.map((frame) => Number(/"total":(\d+)/.exec(String(frame))?.[1]));
    return { frames, totals, release: () => held.shift()?.() };
  }
  return { context, hub, join };
}

it("sends a crowd's arrival as one small frame, which all readers share", async () => {
  const { context, hub, join } = hubInMemory();
  const subjects = Array.from({ length: 600 }, (_, n) => `user-${n}`);
  const readers = subjects.map((subject) => join(subject));
  await Promise.all(subjects.map((subject) => set(context, subject)));
  for (const _subject of subjects) hub.hint(workspace);

  await expect.poll(() => readers.at(-1).totals()).toEqual([600]);
  const frames = readers.flatMap((reader) => reader.frames);
  expect([frames.length, new Set(frames).size]).toEqual([600, 1]);
  expect(frames[0].length).toBeLessThan(3_000);
});

it("queues nothing for a slow reader, who then gets the present state", async () => {
  const { context, hub, join } = hubInMemory();
  const [slow, quick] = [join("slow", true), join("quick")];
  for (const [index, subject] of ["ana", "bo", "cy"].entries()) {
    await set(context, subject);
    hub.poll();
    await expect.poll(() => quick.totals().at(-1)).toBe(index + 1);
  }
  slow.release();
  hub.poll();
  await expect.poll(slow.totals).toEqual([1, 3]);
});

it("does not show an entry that landed after its person's erasure, until they are back with a new token", async () => {
  const context = contextOn(inMemory());
  const host = as(context, { workspace, subject: "host" });
  await host.eraseMember({ subject: "ana" });
  await set(context, "ana", { issuedAt: 1 });
  expect((await host.getPresence(RUN_1)).total).toBe(0);
  await set(context, "ana", { issuedAt: Date.parse(NOON) + 1 });
  expect((await host.getPresence(RUN_1)).total).toBe(1);
});

describe.skipIf(!hasPostgres)("on PostgreSQL", () => {
  it("hints to another server at a change, and not at a heartbeat", async () => {
    const pool = await postgresPool();
    const [first, second] = [persistenceOn(pool), persistenceOn(pool)];
    const [own, heard] = [vi.fn(), vi.fn()];
    onTestFinished(useCases.allOf([first.watch(own), second.watch(heard)]).stop);
    const context = contextOn(first);
    // The other server may not be listening yet.
    let people = 0;
    await vi.waitFor(async () => {
      await set(context, `user-${people++}`);
      expect(heard).toHaveBeenCalledWith(workspace, "presence");
    }, 10_000);
    own.mockClear();
    await set(context, "user-0");
    expect(own).not.toHaveBeenCalled();
  });

  it("stores many workspaces' heartbeats in one commit, while their counters are locked, and sweeps them", async () => {
    const pool = await postgresPool();
    const { stores } = persistenceOn(pool);
    const [resourceKey, past] = [useCases.resourceKeyOf(RUN_1), new Date(0).toISOString()];
    const entry = { subject: "ana", resourceKey, tabId: "", state: "viewing", setAt: past, expiresAt: past, token: {} };
    const heartbeats = () =>
      Promise.all(["a", "b", "c"].map((name) => stores.presence.update(name, "ana", () => [entry])));
    await stores.tables.withLock("a", heartbeats);
    const counted = async () =>
      (await pool.query("select count(*)::int, count(distinct xmin::text)::int as commits from threadline.presence"))
        .rows;
    expect(await counted()).toEqual([{ count: 3, commits: 1 }]);
    await stores.presence.deleteExpired(new AbortController().signal);
    expect(await counted()).toEqual([{ count: 0, commits: 0 }]);
  });
});
