import { type Context, enrich, type LeasedSource, pollSource } from "@threadline/application";
import { sql } from "kysely";
import type { Session } from "../../database/database.ts";
import { isHeld } from "./leased-source.ts";

const LEASE = sql.raw("now() + interval '10 seconds'");
const RENEW_MS = 2_000;
// A long backfill gives way to other sources this often.
const TURN_MS = 120_000;

export async function runDuePolls(db: Session, context: Context, stopping: AbortSignal): Promise<void> {
  while (!stopping.aborted) {
    const leased = await leaseDueSource(db, context.clock.now());
    if (!leased) return;
    const deadline = performance.now() + TURN_MS;
    const renew = (): Promise<unknown> =>
      db.rawRows(sql`update threadline.github_sources set leased_until = ${LEASE} where ${isHeld(leased)}`);
    const renewal = setInterval(() => renew().catch(() => {}), RENEW_MS);
    await pollSource(context, leased, () => stopping.aborted || performance.now() > deadline).finally(() =>
      clearInterval(renewal),
    );
  }
}

/** A source whose server has died comes free when its lease ends. The run that it left open is closed. */
async function leaseDueSource(db: Session, now: string): Promise<LeasedSource | undefined> {
  const [leased] = await db.rawRows(sql<LeasedSource>`
    with due as materialized (
      select workspace, repository_id, lease as abandoned from threadline.github_sources
      where next_poll_at <= ${now} and (leased_until is null or leased_until <= now())
      -- Sources that wait for one budget come due together, and the one that had none of it goes first.
      order by next_poll_at, source ->> 'dueAt'
      limit 1
      for no key update skip locked
    ),
    closed as (
      update threadline.github_runs runs set run = run || '{"status": "interrupted"}'
      from due
      where due.abandoned is not null and runs.workspace = due.workspace
        and run @> jsonb_build_object('repositoryId', due.repository_id, 'status', 'running')
    )
    update threadline.github_sources sources set lease = gen_random_uuid(), leased_until = ${LEASE}
    from due
    where (sources.workspace, sources.repository_id) = (due.workspace, due.repository_id)
    returning sources.workspace, lease, source, cursors`);
  return leased;
}

export async function runEnrichment(
  context: Context,
  stopping: AbortSignal,
  onError: (error: unknown) => void,
): Promise<void> {
  while (!stopping.aborted) {
    const stubs = await context.github.enrichment.takeWaiting(context.clock.now());
    if (stubs.length === 0) return;
    for (const stub of stubs) if (!stopping.aborted) await enrich(context, stub).catch(onError);
  }
}
