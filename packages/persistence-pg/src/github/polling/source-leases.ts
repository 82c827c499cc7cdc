import { randomUUID } from "node:crypto";
import type { LeasedSource } from "@threadline/application";
import { sql, type UpdateObject } from "kysely";
import type { Database, Session } from "../../database/database.ts";
import { query, type Tables } from "../../database/query.ts";
import { leaseFromCandidates, NOW, secondsFromNow } from "../leases.ts";
import { interruptRuns } from "./poll-runs.ts";

const LEASE_SECONDS = 10;

// A source whose server has died comes free when its lease ends.
const freeSources = query
  .selectFrom("githubSources")
  .where((eb) => eb("leasedUntil", "is", null).or("leasedUntil", "<=", NOW));

export function leaseSources(db: Database, limit: number, now: string): Promise<LeasedSource[]> {
  const due = freeSources.where("nextPollAt", "<=", now);
  // Sources that wait for one budget come due together, and the one that had none of it goes first.
  const candidates = due.select(["workspace", "repositoryId"]).orderBy("nextPollAt").orderBy(sql`source ->> 'dueAt'`);
  return leaseFromCandidates(
    limit,
    (count) => db.rows(candidates.limit(count)),
    ({ workspace, repositoryId }) => db.transaction((tx) => tryToLease(tx, workspace, repositoryId, now)),
  );
}

export function renewSource(db: Session, leased: LeasedSource): Promise<boolean> {
  return updateIfHeld(db, leased, { leasedUntil: secondsFromNow(LEASE_SECONDS) });
}

/** Returns false if the source has been removed, or taken over. */
export async function updateIfHeld(
  db: Session,
  { workspace, source, lease }: LeasedSource,
  columns: UpdateObject<Tables, "githubSources">,
): Promise<boolean> {
  const updated = await db.rows(
    query
      .updateTable("githubSources")
      .set(columns)
      .where("workspace", "=", workspace)
      .where("repositoryId", "=", source.repositoryId)
      .where("lease", "=", lease)
      .returning("lease"),
  );
  return updated.length > 0;
}

async function tryToLease(
  tx: Session,
  workspace: string,
  repositoryId: number,
  now: string,
): Promise<LeasedSource | undefined> {
  const [row] = await tx.rows(
    freeSources
      .select(["source", "cursors", "lease as expiredLease"])
      .where("workspace", "=", workspace)
      .where("repositoryId", "=", repositoryId)
      .where("nextPollAt", "<=", now)
      .forNoKeyUpdate()
      .skipLocked(),
  );
  if (!row) return undefined;
  // The server that held it may have left its run open.
  if (row.expiredLease) await interruptRuns(tx, workspace, repositoryId);

  const lease = randomUUID();
  await tx.rows(
    query
      .updateTable("githubSources")
      .set({ lease, leasedUntil: secondsFromNow(LEASE_SECONDS) })
      .where("workspace", "=", workspace)
      .where("repositoryId", "=", repositoryId),
  );
  return { workspace, lease, source: row.source, cursors: row.cursors };
}
