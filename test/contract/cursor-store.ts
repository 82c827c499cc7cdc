import { randomUUID } from "node:crypto";
import { consumerCursors, type LeasedCursor } from "@threadline/application";
import { beforeEach, expect, it } from "vitest";
import { NOON, newWorkspace } from "../support/fixtures.ts";
import { add, type Subject } from "./subject.ts";

const MINUTE = 60_000;

export function cursorStoreContract(s: Subject) {
  let consumer: string;
  const key = () => ({ workspace: s.workspace, consumer, member: "" });
  const lease = (limit = 10) => s.cursors.lease(consumer, limit, MINUTE);
  const leaseOne = async () => (await lease())[0] as LeasedCursor;

  /** As a webhook does, so that the workspaces of other tests have no cursor of this consumer. */
  async function subscribeAndPost(on: Subject) {
    const cursor = { consumer, member: "", position: 0, failures: 0 };
    await on.context.write({ workspace: on.workspace }, {}, (_found, tx) => tx.insert(consumerCursors, cursor));
    await add(on);
  }

  beforeEach(async () => {
    consumer = randomUUID();
    await subscribeAndPost(s);
  });

  it("starts a new consumer at the present in old workspaces and at the start in new ones, once", async () => {
    consumer = randomUUID();
    const later = { ...s, workspace: newWorkspace() };
    await s.cursors.register(consumer);
    for (const each of [s, later]) await add(each);
    await s.cursors.register(consumer);

    const positions = new Map();
    for (let leased = await lease(10_000); leased.length > 0; leased = await lease(10_000)) {
      for (const { workspace, position } of leased) positions.set(workspace, position);
    }
    expect([positions.get(s.workspace), positions.get(later.workspace)]).toEqual([1, 0]);
  });

  it("leases a cursor that is behind to one taker, with its unread changes", async () => {
    await add(s);
    const leased = (await Promise.all([lease(), lease()])).flat();
    expect(leased).toMatchObject([{ ...key(), position: 0, failures: 0 }]);
    expect(await s.cursors.renew(leased[0], MINUTE)).toBe(true);
    expect(await lease()).toEqual([]);

    const changes = await s.changes.read(s.workspace, 0, 9);
    expect(await s.cursors.unread(leased[0], 1)).toEqual({ head: 2, changes: [changes[0]] });
    expect(await s.cursors.unread({ ...leased[0], position: 1 }, 9)).toEqual({ head: 2, changes: [changes[1]] });
    expect(await s.cursors.unread({ ...leased[0], position: 2 }, 9)).toEqual({ head: 2, changes: [] });
  });

  it("lets a cursor that has caught up sleep until the next change", async () => {
    await s.cursors.release({ ...(await leaseOne()), position: 1 }, "whenBehind");
    expect(await lease()).toEqual([]);
    await add(s);
    expect(await lease()).toMatchObject([{ position: 1 }]);
  });

  it("wakes a cursor from a commit that has a bulk step too", async () => {
    await s.cursors.release({ ...(await leaseOne()), position: 1 }, "whenBehind");
    await s.context.write({ workspace: s.workspace }, {}, (_found, tx) => {
      tx.deleteWhere(consumerCursors, { consumer: "nobody" });
      tx.append({ kind: "member.updated", at: NOON, member: "ana" });
    });
    expect(await lease()).toMatchObject([{ position: 1 }]);
  });

  it("keeps a cursor due that a change passed during its turn", async () => {
    const cursor = await leaseOne();
    await add(s);
    await s.cursors.release({ ...cursor, position: 1 }, "whenBehind");
    expect(await lease()).toMatchObject([{ position: 1 }]);
  });

  it("takes turns among workspaces that stay behind", async () => {
    const other = { ...s, workspace: newWorkspace() };
    await subscribeAndPost(other);
    const turns = [];
    for (let turn = 0; turn < 4; turn++) {
      const [cursor] = await lease(1);
      turns.push(cursor.workspace);
      await s.cursors.release(cursor, "whenBehind");
    }
    expect(turns).toEqual([s.workspace, other.workspace, s.workspace, other.workspace]);
  });

  it("comes due after a delay, with its failures", async () => {
    await s.cursors.release({ ...(await leaseOne()), failures: 2 }, { afterMs: 20 });
    await expect.poll(lease).toMatchObject([{ position: 0, failures: 2 }]);
  });

  it.each([{ afterMs: MINUTE }, "whenResumed"] as const)(
    "waits out %j despite changes, unless resumed",
    async (next) => {
      await s.cursors.release({ ...(await leaseOne()), failures: 2 }, next);
      await add(s);
      expect(await lease()).toEqual([]);
      await s.cursors.resume(key());
      expect(await lease()).toMatchObject([{ position: 0, failures: 0 }]);
    },
  );

  it.each([{ afterMs: MINUTE }, "whenResumed"] as const)("ignores %j from a turn that was resumed", async (next) => {
    const cursor = await leaseOne();
    await s.cursors.resume(key());
    expect(await lease()).toEqual([]);
    await s.cursors.release({ ...cursor, failures: 2 }, next);
    expect(await lease()).toMatchObject([{ failures: 0 }]);
  });

  it("saves how far a turn got that was paused, and gives no other until it is resumed", async () => {
    const cursor = await leaseOne();
    await s.cursors.pause(key());
    await add(s);
    await s.cursors.release({ ...cursor, position: 1 }, "whenBehind");
    expect(await lease()).toEqual([]);
    await s.cursors.resume(key());
    expect(await lease()).toMatchObject([{ position: 1 }]);
  });
}
