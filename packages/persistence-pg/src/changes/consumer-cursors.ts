import { type RawBuilder, sql } from "kysely";
import type { Session } from "../database/database.ts";

export const LEASE_MS = 6_000;

export interface CursorKey {
  workspace: string;
  consumer: string;
  member: string;
}

/** One consumer's place in one workspace's log, held by this server until the lease ends. */
export interface LeasedCursor extends CursorKey {
  lease: string;
  position: number;
  /** How often the first wanted change after `position` has failed. */
  failures: number;
}

// Losing one of these writes in a crash only repeats a delivery, so none waits for the disk.
const withoutFlush = sql.raw("set_config('synchronous_commit', 'off', true)");

export async function registerConsumer(db: Session, consumer: string): Promise<void> {
  await db.rawRows(sql`select threadline.register_consumer(${consumer})`);
}

/** Needs the workspace's counter. */
export async function addCursor(db: Session, { workspace, consumer, member }: CursorKey, head: number): Promise<void> {
  await db.rawRows(sql`
    insert into threadline.consumer_cursors (workspace, consumer, member, position)
    values (${workspace}, ${consumer}, ${member}, ${head})`);
}

export async function removeCursor(db: Session, key: CursorKey): Promise<void> {
  await db.rawRows(sql`delete from threadline.consumer_cursors where ${isCursor(key)}`);
}

/** A turn in hand keeps its lease, to save how far it got. */
export async function pauseCursor(db: Session, key: CursorKey): Promise<void> {
  await db.rawRows(sql`
    update threadline.consumer_cursors
    set paused_at = coalesce(paused_at, now()), resumed = false, due_at = case when lease is not null then due_at end
    where ${isCursor(key)}`);
}

export async function resumeCursor(db: Session, key: CursorKey): Promise<void> {
  await db.rawRows(sql`
    update threadline.consumer_cursors
    set paused_at = null, failures = 0, resumed = true, due_at = case when lease is null then now() else due_at end
    where ${isCursor(key)}`);
}

/** Takes the cursors that have waited longest. A crashed server's come due again when their leases end. */
export function leaseDueCursors(db: Session, consumer: string, limit: number): Promise<LeasedCursor[]> {
  return db.rawRows(sql<LeasedCursor>`
    with due as materialized (
      select workspace, consumer, member, ${withoutFlush}
      from threadline.consumer_cursors
      where due_at <= now() and consumer = ${consumer} and paused_at is null
      order by due_at
      limit ${limit}
      for update skip locked
    )
    update threadline.consumer_cursors leased
    set lease = gen_random_uuid(), resumed = false, due_at = ${fromNow(LEASE_MS)}
    from due
    where (leased.workspace, leased.consumer, leased.member) = (due.workspace, due.consumer, due.member)
    returning leased.workspace, leased.consumer, leased.member, lease, position, failures`);
}

/** False if another server has taken the cursor over. */
export function renewLease(db: Session, cursor: LeasedCursor): Promise<boolean> {
  return save(db, cursor, sql`due_at = ${fromNow(LEASE_MS)}`);
}

export function releaseUntilRetry(db: Session, cursor: LeasedCursor, delayMs: number): Promise<boolean> {
  return save(db, cursor, sql`lease = null, due_at = case when resumed then now() else ${fromNow(delayMs)} end`);
}

export function releasePaused(db: Session, cursor: LeasedCursor): Promise<boolean> {
  return save(
    db,
    cursor,
    sql`lease = null, due_at = case when resumed then now() end, paused_at = case when not resumed then now() end`,
  );
}

export function release(db: Session, cursor: LeasedCursor): Promise<boolean> {
  // It may sleep only while no writer holds the counter: that writer has already looked for sleepers to wake.
  const caughtUp = sql`
    select from threadline.workspaces
    where workspace = ${cursor.workspace} and head <= ${cursor.position}
    for share skip locked`;
  return save(db, cursor, sql`lease = null, due_at = case when not exists (${caughtUp}) then now() end`);
}

async function save(db: Session, cursor: LeasedCursor, schedule: RawBuilder<unknown>): Promise<boolean> {
  const saved = await db.rawRows(sql`
    update threadline.consumer_cursors
    set position = ${cursor.position}, failures = case when resumed then 0 else ${cursor.failures} end, ${schedule}
    where ${isCursor(cursor)} and lease = ${cursor.lease}
    returning ${withoutFlush}`);
  return saved.length > 0;
}

function isCursor({ workspace, consumer, member }: CursorKey): RawBuilder<unknown> {
  return sql`workspace = ${workspace} and consumer = ${consumer} and member = ${member}`;
}

function fromNow(milliseconds: number): RawBuilder<unknown> {
  return sql`now() + ${milliseconds} * interval '1 millisecond'`;
}
