import { unavailable } from "@threadline/domain";
import type pg from "pg";
import { type SilenceWatch, watchForSilence } from "./silence.ts";
import { socketOf } from "./socket.ts";

export type Statement = pg.QueryArrayConfig & { query_timeout: number };

export const READ_ONLY = "The database is read-only, as it can be after a failover. Try again shortly.";
const UNREACHABLE = "The database is not answering. Try again shortly.";

const READ_ONLY_STATE = "25006";
// Lost connections, conflicts with a standby's recovery, exhausted resources, time-outs and shutdowns.
const OUTAGE_STATES = /^(08|25P03|40001|53|57)/;

const RENEWAL_GAP_MS = 1_000;

/** Lends a pool's connections, tells an outage from a refusal, and drops those that no longer lead anywhere useful. */
export class Connections {
  readonly #pool: pg.Pool;
  readonly #watch: SilenceWatch;
  readonly #lost = new WeakSet<pg.PoolClient>();
  #renewedAt = Number.NEGATIVE_INFINITY;

  constructor(pool: pg.Pool) {
    this.#pool = pool;
    this.#watch = watchForSilence(pool, () => this.renewUnlessRecent());
  }

  async use<Result>(work: (client: pg.PoolClient) => Promise<Result>): Promise<Result> {
    const renewedAt = this.#renewedAt;
    const client = await this.#pool.connect().catch((error: unknown) => {
      throw unavailable(UNREACHABLE, error);
    });
    // The running query reports a lost connection. Without a listener the same event would end the process.
    client.on("error", ignore);
    try {
      return await work(client);
    } finally {
      client.off("error", ignore);
      if (this.isLost(client) || renewedAt !== this.#renewedAt) drop(client);
      else client.release();
    }
  }

  /** `transaction` is the application name that the open transaction has taken. */
  async run(client: pg.PoolClient, statement: Statement, transaction?: string): Promise<pg.QueryArrayResult> {
    const stopWatching = this.#watch(client, statement.text, transaction);
    try {
      return await client.query(statement);
    } catch (error) {
      const state = error instanceof Error && "severity" in error ? (error as pg.DatabaseError).code : "08";
      if (state === READ_ONLY_STATE) {
        this.renewUnlessRecent();
        throw unavailable(READ_ONLY, error);
      }
      if (!OUTAGE_STATES.test(state ?? "")) throw error;
      this.#lost.add(client);
      throw unavailable(UNREACHABLE, error);
    } finally {
      stopWatching?.();
    }
  }

  isLost(client: pg.PoolClient): boolean {
    return this.#lost.has(client);
  }

  /** Only a new connection follows the address to another server. Those in use go once their work is done. */
  renew(): void {
    this.#renewedAt = performance.now();
    for (let idle = this.#pool.idleCount; idle > 0; idle--) this.#pool.connect().then(drop, ignore);
  }

  renewUnlessRecent(): void {
    if (performance.now() - this.#renewedAt > RENEWAL_GAP_MS) this.renew();
  }
}

export function drop(client: pg.PoolClient): void {
  client.release(true);
  // The pool would wait for the other end to close, which a half-open connection never reports.
  socketOf(client)?.destroy();
}

function ignore(): void {}
