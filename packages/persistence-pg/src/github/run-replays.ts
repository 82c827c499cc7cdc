import type { Log } from "@threadline/application";
import { type Context, PROJECTION_GENERATION, queueReplay, type ReplayRun, replay } from "@threadline/application";
import { sql } from "kysely";
import type { Clause } from "../database/clauses.ts";
import type { Session } from "../database/database.ts";

const LEASE = sql.raw("now() + interval '15 seconds'");
const RENEW_MS = 500;

interface LeasedRun {
  workspace: string;
  lease: string;
  run: ReplayRun;
}

/** Mirrors made by older projections, or by unknown ones. A heal stamps them, so one that fails comes up again. */
export async function queueOutdatedHeals(db: Session, context: Context): Promise<void> {
  const outdated = await db.rawRows(sql<{ workspace: string }>`
    select workspace from threadline.github_mirrors where generation is null or generation < ${PROJECTION_GENERATION}`);
  for (const { workspace } of outdated) await queueReplay(context, workspace, { mode: "heal" });
}

export async function runDueReplays(db: Session, context: Context, log: Log, stopping: AbortSignal): Promise<void> {
  while (!stopping.aborted) {
    const [leased] = await db.rawRows(sql<LeasedRun>`
      update threadline.github_replays set lease = gen_random_uuid(), due_at = ${LEASE}
      where (workspace, id) = (
        select workspace, id from threadline.github_replays
        where due_at <= now() and generation <= ${PROJECTION_GENERATION}
        order by due_at limit 1 for update skip locked
      )
      returning workspace, lease, run`);
    if (!leased) return;
    await carryOut(db, context, log, leased, stopping);
  }
}

async function carryOut(
  db: Session,
  context: Context,
  log: Log,
  { workspace, lease, run }: LeasedRun,
  stopping: AbortSignal,
): Promise<void> {
  const startedAt = performance.now();
  let isOurs = true;

  async function save(fields: Partial<ReplayRun>, dueAt: Clause | null): Promise<void> {
    Object.assign(run, fields, { elapsedMs: Math.round(performance.now() - startedAt) });
    const saved = await db.rawRows(sql`
      update threadline.github_replays set run = ${JSON.stringify(run)}, due_at = ${dueAt}
      where workspace = ${workspace} and id = ${run.id} and lease = ${lease} and due_at is not null
      returning id`);
    isOurs = saved.length > 0;
  }

  run.status = "running";
  const renewal = setInterval(() => save({}, LEASE).catch(() => {}), RENEW_MS);
  try {
    const progress = await replay(context, workspace, run, (reached) => {
      Object.assign(run, reached);
      if (stopping.aborted || !isOurs) throw new Error("Interrupted.");
    }).finally(() => clearInterval(renewal));
    if (run.prefix === undefined) await stampGeneration(db, workspace);
    await save({ ...progress, status: "succeeded" }, null);
  } catch (err) {
    // A stop or an outage is no fault of the run's. It starts again, here or on another server.
    if (stopping.aborted || (err as { code?: string }).code === "UNAVAILABLE")
      return save({ status: "queued" }, sql`now()`);
    log.error({ err, workspace, replay: run.id }, "A replay failed");
    await save({ status: "failed", error: (err as Error).message }, null);
  }
}

/** Never downward: a newer server may have been here. */
async function stampGeneration(db: Session, workspace: string): Promise<void> {
  await db.rawRows(sql`
    update threadline.github_mirrors set generation = greatest(generation, ${PROJECTION_GENERATION})
    where workspace = ${workspace}`);
}
