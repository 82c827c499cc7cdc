import { type RawBuilder, sql } from "kysely";
import type { Session } from "../database/database.ts";

export const LEASE_MS = 6_000;

/** One consumer's place in one workspace's log, held by this server until the lease ends. */
export interface LeasedCursor {
  workspace: string;
  consumer: string;
  lease: string;
  position: number;
  /** How often the first wanted change after `position` has failed. */
  failures: number;
}

// Losing one of these writes in a crash only repeats a delivery, so none waits for the disk.
const withoutFlush = sql.raw("set_config('synchronous_commit', 'off', true)");

export async function registerConsumer(db: Session, consumer: string): Promise<void> {
  await db.rows(sql`select threadline.register_consumer(${consumer})`);
}

/** Takes the cursors that have waited longest. A crashed server's come due again when their leases end. */
export function leaseDueCursors(db: Session, consumer: string, limit: number): Promise<LeasedCursor[]> {
  return db.rows(sql<LeasedCursor>`
    with due as materialized (
      select workspace, consumer, ${withoutFlush}
      from threadline.consumer_cursors
      where due_at <= now() and consumer = ${consumer}
      order by due_at
      limit ${limit}
      for update skip locked
    )
    update threadline.consumer_cursors leased
    set lease = gen_random_uuid(), due_at = ${fromNow(LEASE_MS)}
    from due
    where leased.workspace = due.workspace and leased.consumer = due.consumer
    returning leased.workspace, leased.consumer, lease, position, failures`);
}

/** False if another server has taken the cursor over. */
export function renewLease(db: Session, cursor: LeasedCursor): Promise<boolean> {
  return save(db, cursor, sql`due_at = ${fromNow(LEASE_MS)}`);
}

export function releaseUntilRetry(db: Session, cursor: LeasedCursor, delayMs: number): Promise<boolean> {
  return save(db, cursor, sql`lease = null, due_at = ${fromNow(delayMs)}`);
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
  const saved = await db.rows(sql`
    update threadline.consumer_cursors
    set position = ${cursor.position}, failures = ${cursor.failures}, ${schedule}
    where workspace = ${cursor.workspace} and consumer = ${cursor.consumer} and lease = ${cursor.lease}
    returning ${withoutFlush}`);
  return saved.length > 0;
}

function fromNow(milliseconds: number): RawBuilder<unknown> {
  return sql`now() + ${milliseconds} * interval '1 millisecond'`;
}
