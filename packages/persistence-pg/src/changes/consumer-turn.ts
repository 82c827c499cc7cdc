import type { ChangeConsumer, ChangeLog, Log } from "@threadline/application";
import { type Change, ThreadlineError } from "@threadline/domain";
import type { Session } from "../database/database.ts";
import {
  LEASE_MS,
  type LeasedCursor,
  release,
  releasePaused,
  releaseUntilRetry,
  renewLease,
} from "./consumer-cursors.ts";

const CHANGES_PER_TURN = 2_000;
const TURN_MS = 2_000;
const CONSUME_TIMEOUT_MS = 30_000;

export interface TurnContext {
  db: Session;
  changes: ChangeLog;
  log: Log;
  stopping: AbortSignal;
}

/**
 * Feeds a consumer one stretch of one workspace's log, then gives the cursor back so that other workspaces get
 * their turn. Returns true if it stopped short of the end.
 */
export async function takeTurn(
  { db, changes, log, stopping }: TurnContext,
  consumer: ChangeConsumer,
  cursor: LeasedCursor,
): Promise<boolean> {
  let leased = true;
  const renewal = setInterval(async () => {
    leased = await renewLease(db, cursor).catch(() => false);
  }, LEASE_MS / 3);

  try {
    const deadline = performance.now() + TURN_MS;
    // Before the read: if nothing follows, everything up to here has been pruned.
    const head = await changes.head(cursor.workspace);
    const stretch = await changes.read(cursor.workspace, cursor.position, CHANGES_PER_TURN);
    const pruned = (stretch[0]?.seq ?? head + 1) - cursor.position - 1;
    if (pruned > 0) log.error({ ...cursor, pruned }, "A consumer was away so long that changes were pruned before it");
    const wanted = stretch.filter((change) => consumer.wants(change));
    const batchSize = cursor.failures > 0 ? 1 : consumer.batchSize;

    while (wanted.length > 0 && leased && !stopping.aborted && performance.now() < deadline) {
      const batch = wanted.splice(0, batchSize);
      const { seq } = batch.at(-1) as Change;
      try {
        await withinTimeout(consumer.consume(cursor.workspace, batch));
      } catch (err) {
        // An outage is not the change's fault, and uses up none of its retries.
        if (err instanceof ThreadlineError && err.code === "UNAVAILABLE") throw err;
        const failure = { err, consumer: consumer.name, workspace: cursor.workspace, seq };
        const delayMs = consumer.retryDelaysMs[cursor.failures];
        if (delayMs !== undefined) {
          log.warn(failure, "A consumer failed and will try again");
          cursor.failures += 1;
          await releaseUntilRetry(db, cursor, delayMs);
          return false;
        }
        if (consumer.pausesWhenOutOfRetries) {
          log.error(failure, "A consumer ran out of retries and is switched off");
          await releasePaused(db, cursor);
          return false;
        }
        log.error(failure, "A consumer ran out of retries and passed over a change");
      }
      cursor.position = seq;
      cursor.failures = 0;
    }

    if (wanted.length === 0) cursor.position = stretch.at(-1)?.seq ?? head;
    await release(db, cursor);
    return wanted.length > 0 || stretch.length === CHANGES_PER_TURN;
  } finally {
    clearInterval(renewal);
  }
}

function withinTimeout(work: Promise<void>): Promise<void> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error(`No answer in ${CONSUME_TIMEOUT_MS} ms.`)), CONSUME_TIMEOUT_MS);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
