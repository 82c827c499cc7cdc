import { randomUUID } from "node:crypto";
import { type CursorKey, type CursorStore, groupBy, type LeasedCursor, type NextTurn } from "@threadline/application";
import type { Change } from "@threadline/domain";
import { type RawBuilder, sql, type UpdateObject } from "kysely";
import { anyOf } from "../database/clauses.ts";
import type { Database, Session } from "../database/database.ts";
import { overItems } from "../database/over-items.ts";
import { query, type Tables } from "../database/query.ts";
import { gatherBriefly, shared } from "../database/shared.ts";
import { CHANGE_COLUMNS, type ChangeColumns, toChange } from "./change-row.ts";

type Unread = LeasedCursor & { limit: number };

interface Save extends LeasedCursor {
  next: Exclude<NextTurn, object> | "afterDelay" | "stillHeld";
  delayMs: number;
}

// When many are due, the newer ones wait a little. Their turns then carry more, and rounds stay small.
const TAKEN_AT_ONCE = 50;
const MAX_GATHER_MS = 450;

// Citus refuses now() inside a CASE of an update, but not a subquery that gives it.
const NOW = sql<string>`(select now())`;

export function createCursorStore(db: Database): CursorStore {
  const unread = shared(db, (cursors: Unread[]) => readUnread(db, cursors), { maxWeight: 200 });
  const save = shared(db, (saves: Save[]) => saveAll(db, saves), { maxWeight: 2_000, gather: gatherBriefly });

  return {
    register: (consumer) => db.transaction((tx) => register(tx, consumer)),
    lease: (consumer, limit, leaseMs) => lease(db, consumer, limit, leaseMs),
    unread: (cursor, limit) => unread(Object.assign({}, cursor, { limit })),

    async release(cursor, next) {
      const isDelayed = typeof next === "object";
      await save(
        Object.assign(
          isDelayed ? ({ next: "afterDelay", delayMs: next.afterMs } as const) : { next, delayMs: 0 },
          cursor,
        ),
      );
    },

    renew: (cursor, leaseMs) => save({ ...cursor, next: "stillHeld", delayMs: leaseMs }),

    async pause(key) {
      const dueAt = sql<string>`case when lease is not null then due_at end`;
      await db.rows(update(key, { pausedAt: sql`coalesce(paused_at, ${NOW})`, resumed: false, dueAt }));
    },

    async resume(key) {
      const dueAt = sql<string>`case when lease is null then ${NOW} else due_at end`;
      await db.rows(update(key, { pausedAt: null, failures: 0, resumed: true, dueAt }));
    },
  };
}

function update({ workspace, consumer, member }: CursorKey, columns: UpdateObject<Tables, "consumerCursors">) {
  return query
    .updateTable("consumerCursors")
    .set(columns)
    .where("workspace", "=", workspace)
    .where("consumer", "=", consumer)
    .where("member", "=", member);
}

async function register(db: Session, consumer: string): Promise<void> {
  const known = await db.rows(query.selectFrom("consumers").select("consumer").where("consumer", "=", consumer));
  if (known.length > 0) return;
  await db.rows(
    query
      .insertInto("consumers")
      .values({ consumer })
      .onConflict((conflict) => conflict.doNothing()),
  );
  // Due at once, because a write that is committing now cannot see this cursor to wake it.
  const atPresent = query
    .selectFrom("workspaces")
    .select(["workspace", sql<string>`${consumer}::text`.as("consumer"), "head", sql<string>`now()`.as("dueAt")])
    .where("deletedAt", "is", null);
  await db.rows(
    query
      .insertInto("consumerCursors")
      .columns(["workspace", "consumer", "position", "dueAt"])
      .expression(atPresent)
      .onConflict((conflict) => conflict.doNothing()),
  );
}

/** In two steps, because Citus can lock rows only within one shard. The second takes those that are still due. */
async function lease(db: Session, consumer: string, limit: number, leaseMs: number): Promise<LeasedCursor[]> {
  const isDue = sql<boolean>`consumer = ${consumer} and due_at <= now() and paused_at is null`;
  const waiting = await db.rows(
    query
      .selectFrom("consumerCursors")
      .select(["workspace", "member", sql<boolean>`due_at < ${fromNow(-MAX_GATHER_MS)}`.as("isOverdue")])
      .where(isDue)
      .orderBy("dueAt")
      .limit(limit),
  );
  const due = waiting.filter(({ isOverdue }, place) => isOverdue || place < TAKEN_AT_ONCE);
  if (due.length === 0) return [];
  const id = randomUUID();
  const leased = await db.rows(
    query
      .updateTable("consumerCursors")
      .set({ lease: id, resumed: false, dueAt: fromNow(leaseMs) })
      .where("workspace", "=", anyOf([...new Set(due.map(({ workspace }) => workspace))]))
      // Kept out of the index, which would be searched for every pair of a workspace and a member.
      .where(sql`member || ''`, "=", anyOf([...new Set(due.map(({ member }) => member))]))
      .where(isDue)
      .returning(["workspace", "consumer", "member", "position", "failures"]),
  );
  return leased.map((cursor) => Object.assign(cursor, { lease: id }));
}

const selectUnread = overItems({ position: "bigint", limit: "integer" }, ({ rows, workspace }) => {
  const counter = query.selectFrom("workspaces").select("head").where("workspace", "=", workspace).limit(1);
  const changes = query
    .selectFrom("changes")
    .select(CHANGE_COLUMNS)
    .where("workspace", "=", workspace)
    .where("seq", ">", sql<number>`wanted.position`)
    .orderBy("seq")
    .limit(sql<number>`wanted.limit`);
  return query
    .selectFrom(rows)
    .crossJoinLateral(counter.as("counter"))
    .leftJoinLateral(changes.as("change"), (join) => join.onTrue())
    .select(["wanted.place", "counter.head"])
    .selectAll("change")
    .orderBy("change.seq");
});

async function readUnread(db: Session, cursors: Unread[]): Promise<{ head: number; changes: Change[] }[]> {
  const rows = await db.rows(selectUnread(cursors));
  const byPlace = groupBy(rows, ({ place }) => place);
  return cursors.map(({ position }, index) => {
    const own = byPlace.get(index) ?? [];
    const found = own.filter(({ seq }) => seq !== undefined);
    return {
      head: own[0]?.head ?? position,
      changes: found.map((row) => toChange(row as ChangeColumns)),
    };
  });
}

const updateCursors = overItems(
  { member: "text", lease: "uuid", position: "bigint", failures: "integer", next: "text", delayMs: "bigint" },
  (wanted) => {
    // It may sleep only while no writer holds the counter, because that writer has already looked for sleepers to wake.
    const isCaughtUp = sql`exists (
      select from threadline.workspaces where workspace = ${wanted.workspace} and head <= wanted.position
      for share skip locked
    )`;
    return query
      .updateTable("consumerCursors as cursor")
      .from(wanted.rows)
      .set({
        lease: sql`case when next = 'stillHeld' then wanted.lease end`,
        position: sql`wanted.position`,
        failures: sql`case when resumed then 0 else wanted.failures end`,
        dueAt: sql`case
          when next = 'whenBehind' then case when not ${isCaughtUp} then ${NOW} end
          when resumed and next <> 'stillHeld' then ${NOW}
          when next <> 'whenResumed' then (select now() + delay_ms * interval '1 millisecond')
        end`,
        pausedAt: sql`case when next = 'whenResumed' and not resumed then ${NOW} else paused_at end`,
      })
      .where("cursor.workspace", "=", wanted.anyWorkspace)
      .whereRef("cursor.workspace", "=", "wanted.workspace")
      .whereRef("cursor.member", "=", "wanted.member")
      .whereRef("cursor.lease", "=", "wanted.lease")
      .returning("wanted.place");
  },
);

/** Renews or gives back leases. Says for each whether it was still held. */
async function saveAll(db: Session, asked: Save[]): Promise<boolean[]> {
  // A row is updated once, so a release must win over the renewal just before it.
  const saves = [...new Map(asked.map((each) => [`${each.lease} ${each.member} ${each.workspace}`, each])).values()];
  const saved = await db.rows(updateCursors(saves));
  const held = new Set(saved.map(({ place }) => saves[place]));
  return asked.map((each) => held.has(each));
}

function fromNow(milliseconds: number): RawBuilder<string> {
  return sql`now() + ${milliseconds} * interval '1 millisecond'`;
}
