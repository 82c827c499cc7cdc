import type { LedgerStore } from "@threadline/application";
import type { Ledger } from "@threadline/domain";
import type { Database } from "../../database/database.ts";
import { query } from "../../database/query.ts";

const COLUMNS = ["limit", "remaining", "polling", "enrichment", "resetAt", "blockedUntil", "busyUntil"] as const;

export function createLedgerStore(db: Database): LedgerStore {
  return {
    update: (credential, initial, change) =>
      db.transaction(async (tx) => {
        // The update on conflict is what takes the row's lock. Citus allows no now() there, so the column's default gives it.
        const [ledger] = (await tx.rows(
          query
            .insertInto("githubLedgers")
            .values({ credential, ...initial })
            .onConflict((conflict) =>
              conflict.column("credential").doUpdateSet(({ ref }) => ({ usedAt: ref("excluded.usedAt") })),
            )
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
