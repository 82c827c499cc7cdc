import { join } from "node:path";
import { createPgConfig } from "@electric-sql/pglite/node-postgres";
import { Poller } from "@threadline/application";
import pg from "pg";
import type { Connection } from "../database/connect.ts";
import { openDurablePglite } from "./durable-pglite.ts";
import { keepHouse } from "./housekeeping.ts";
import { lockFolder } from "./lock-folder.ts";

const HOUSEKEEPING_MS = 5_000;

export async function openEmbedded(folder: string, onError: (error: unknown) => void): Promise<Connection> {
  const unlock = lockFolder(folder);
  const pglite = await openDurablePglite(join(folder, "postgres")).catch((error: unknown) => {
    unlock();
    throw error;
  });
  // There is one connection, and its prepared statements live as long as PGlite does: never let the pool retire it.
  const pool = new pg.Pool({ ...createPgConfig(pglite), max: 1, idleTimeoutMillis: 0 });
  const housekeeping = new Poller(HOUSEKEEPING_MS, onError, () => keepHouse(pool));
  return {
    pool,
    async close() {
      await housekeeping.stop();
      await pool.end();
      await pglite.close();
      unlock();
    },
  };
}
