import type { LedgerStore } from "@threadline/application";
import type { Ledger } from "@threadline/domain";
import type { Database } from "../../database/database.ts";
import { query } from "../../database/query.ts";
import { NOW } from "../leases.ts";

const COLUMNS = ["limit", "remaining", "polling", "enrichment", "resetAt", "blockedUntil", "busyUntil"] as const;

export function createLedgerStore(db: Database): LedgerStore {
  return {
    update: (credential, initial, change) =>
      db.transaction(async (tx) => {
        // The update on conflict is what takes the row's lock.
        const [ledger] = (await tx.rows(
          query
            .insertInto("githubLedgers")
            .values({ credential, ...initial })
            .onConflict((conflict) => conflict.column("credential").doUpdateSet({ usedAt: NOW }))
            .returning(COLUMNS),
        )) as [Ledger];
        const result = change(ledger);
        await tx.rows(query.updateTable("githubLedgers").set(ledger).where("credential", "=", credential));
        return result;
      }),

    async get(credential) {
      const [ledger] = await db.rows(
        query.selectFrom("githubLedgers").select(COLUMNS).where("credential", "=", credential),
      );
      return ledger;
    },
  };
}
