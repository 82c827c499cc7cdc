import type { DueDelivery, RetryQueue } from "@threadline/application";
import type { Session } from "../database/database.ts";
import { query } from "../database/query.ts";
import { leaseFromCandidates, NOW, secondsFromNow } from "./leases.ts";

const LEASE_SECONDS = 60;

const dueEvents = query.selectFrom("githubEvents").where("retryAt", "<=", NOW);

export function createRetryQueue(db: Session): RetryQueue {
  return {
    lease: (limit) =>
      leaseFromCandidates(
        limit,
        (count) => db.rows(dueEvents.select(["workspace", "seq"]).orderBy("retryAt").limit(count)),
        ({ workspace, seq }) => tryToLease(db, workspace, seq),
      ),
  };
}

async function tryToLease(db: Session, workspace: string, seq: number): Promise<DueDelivery | undefined> {
  const stillDue = dueEvents.select("seq").where("workspace", "=", workspace).where("seq", "=", seq);
  const [leased] = await db.rows(
    query
      .updateTable("githubEvents")
      .set({ retryAt: secondsFromNow(LEASE_SECONDS) })
      .where("workspace", "=", workspace)
      .where("seq", "=", stillDue.forUpdate().skipLocked())
      .returning(["workspace", "deliveryId as id"]),
  );
  return leased;
}
