import { randomUUID } from "node:crypto";
import { type LeasedReplay, PROJECTION_GENERATION, type ReplayQueue } from "@threadline/application";
import { isUuid } from "@threadline/domain";
import { sql, type UpdateObject } from "kysely";
import type { Session } from "../database/database.ts";
import { query, type Tables } from "../database/query.ts";
import { leaseFromCandidates, NOW, secondsFromNow } from "./leases.ts";
import { listReplayRuns } from "./list-runs.ts";

const LEASE_SECONDS = 15;

const dueReplays = query
  .selectFrom("githubReplays")
  .where("dueAt", "<=", NOW)
  .where("generation", "<=", PROJECTION_GENERATION);

export function createReplayQueue(db: Session, onQueued: () => void): ReplayQueue {
  return {
    async add(workspace, run) {
      const { id, createdAt } = run;
      const added = await db.rows(
        query
          .insertInto("githubReplays")
          .values({ workspace, id, createdAt, generation: PROJECTION_GENERATION, dueAt: NOW, run: JSON.stringify(run) })
          .onConflict((conflict) => conflict.doNothing())
          .returning("id"),
      );
      onQueued();
      return added.length > 0;
    },

    async get(workspace, id) {
      if (!isUuid(id)) return undefined;
      const [row] = await db.rows(
        query.selectFrom("githubReplays").select("run").where("workspace", "=", workspace).where("id", "=", id),
      );
      return row?.run;
    },

    list: (workspace, page) => listReplayRuns(db, workspace, page),

    lease: (limit) =>
      leaseFromCandidates(
        limit,
        (count) => db.rows(dueReplays.select(["workspace", "id"]).orderBy("dueAt").limit(count)),
        ({ workspace, id }) => tryToLease(db, workspace, id),
      ),

    renew: (leased) => saveIfHeld(db, leased, { dueAt: secondsFromNow(LEASE_SECONDS) }),

    async release(leased) {
      // Clearing the lease keeps a renewal that is still in flight from undoing this.
      await saveIfHeld(db, leased, { lease: null, dueAt: leased.run.status === "queued" ? NOW : null });
    },

    async replaceStarter(workspace, subject, startedBy) {
      await db.rows(
        query
          .updateTable("githubReplays")
          .set({ run: sql`(run::jsonb || ${JSON.stringify({ startedBy })}::jsonb)::json` })
          .where("workspace", "=", workspace)
          .where(sql`run ->> 'startedBy'`, "=", subject),
      );
    },

    async outdatedWorkspaces() {
      const rows = await db.rows(
        query
          .selectFrom("githubMirrors")
          .select("workspace")
          .where((eb) => eb("generation", "is", null).or("generation", "<", PROJECTION_GENERATION)),
      );
      return rows.map((row) => row.workspace);
    },

    async markUpToDate(workspace) {
      await db.rows(
        query
          .updateTable("githubMirrors")
          .set({ generation: PROJECTION_GENERATION })
          .where("workspace", "=", workspace)
          .where((eb) => eb("generation", "is", null).or("generation", "<", PROJECTION_GENERATION)),
      );
    },
  };
}

async function tryToLease(db: Session, workspace: string, id: string): Promise<LeasedReplay | undefined> {
  const lease = randomUUID();
  const stillDue = dueReplays.select("id").where("workspace", "=", workspace).where("id", "=", id);
  const [row] = await db.rows(
    query
      .updateTable("githubReplays")
      .set({ lease, dueAt: secondsFromNow(LEASE_SECONDS) })
      .where("workspace", "=", workspace)
      .where("id", "=", stillDue.forUpdate().skipLocked())
      .returning("run"),
  );
  return row && { workspace, lease, run: row.run };
}

async function saveIfHeld(
  db: Session,
  { workspace, lease, run }: LeasedReplay,
  columns: UpdateObject<Tables, "githubReplays">,
): Promise<boolean> {
  const saved = await db.rows(
    query
      .updateTable("githubReplays")
      // An erasure may have replaced who started it meanwhile, so that is never written again.
      .set({ ...columns, run: sql`(run::jsonb || ${JSON.stringify({ ...run, startedBy: undefined })}::jsonb)::json` })
      .where("workspace", "=", workspace)
      .where("id", "=", run.id)
      .where("lease", "=", lease)
      .returning("id"),
  );
  return saved.length > 0;
}
