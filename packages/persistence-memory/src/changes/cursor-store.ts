import { randomUUID } from "node:crypto";
import { type CursorKey, type CursorRow, type CursorStore, consumerCursors } from "@threadline/application";
import { addCursor } from "../tables/table-store.ts";
import type { Workspaces } from "../workspaces.ts";
import { createChangeLog } from "./change-log.ts";

/** There is one server, so a lease never ends by itself, and a cursor is due whenever it is behind. */
export function createCursorStore(workspaces: Workspaces): CursorStore {
  const log = createChangeLog(workspaces);
  const busyUntil = new WeakMap<CursorRow, number>();
  const lastTurns = new WeakMap<CursorRow, number>();
  const resumedInTurn = new WeakSet<CursorRow>();
  let turns = 0;
  const rowOf = ({ workspace, consumer, member }: CursorKey): CursorRow =>
    workspaces.rows(workspace, consumerCursors, { consumer, member })[0] ?? {
      consumer,
      member,
      position: 0,
      failures: 0,
    };

  return {
    async register(consumer) {
      if (workspaces.consumers.has(consumer)) return;
      workspaces.consumers.add(consumer);
      for (const [name, { counter }] of workspaces.byName) if (counter) addCursor(workspaces, name, consumer);
    },

    async lease(consumer, limit) {
      const due = [...workspaces.byName].flatMap(([workspace, { counter }]) =>
        workspaces
          .rows(workspace, consumerCursors, { consumer, pausedAt: { isSet: false } })
          .filter((row) => row.position < (counter?.head.seq ?? 0) && (busyUntil.get(row) ?? 0) <= Date.now())
          .map((row) => ({ workspace, row })),
      );
      due.sort((a, b) => (lastTurns.get(a.row) ?? 0) - (lastTurns.get(b.row) ?? 0));
      return due.slice(0, limit).map(({ workspace, row }) => {
        busyUntil.set(row, Number.POSITIVE_INFINITY);
        lastTurns.set(row, ++turns);
        resumedInTurn.delete(row);
        return { ...row, workspace, lease: randomUUID() };
      });
    },

    renew: async () => true,

    unread: async ({ workspace, position }, limit) => ({
      head: (await log.head(workspace)).seq,
      changes: await log.read(workspace, position, limit),
    }),

    async release(cursor, asked) {
      const row = rowOf(cursor);
      const [failures, next] = resumedInTurn.has(row) ? [0, "whenBehind"] : [cursor.failures, asked];
      Object.assign(row, { position: cursor.position, failures });
      if (next === "whenResumed") row.pausedAt = new Date().toISOString();
      busyUntil.set(row, typeof next === "string" ? 0 : Date.now() + next.afterMs);
    },

    async pause(key) {
      resumedInTurn.delete(rowOf(key));
      rowOf(key).pausedAt ??= new Date().toISOString();
    },

    async resume(key) {
      const row = Object.assign(rowOf(key), { pausedAt: undefined, failures: 0 });
      if (Number.isFinite(busyUntil.get(row))) busyUntil.delete(row);
      else resumedInTurn.add(row);
    },
  };
}
