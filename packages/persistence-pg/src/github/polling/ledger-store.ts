import type { LedgerStore } from "@threadline/application";
import type { Ledger } from "@threadline/domain";
import { sql } from "kysely";
import type { Database } from "../../database/database.ts";

const columns = sql.raw('"limit", remaining, polling, enrichment, "resetAt", "blockedUntil", "busyUntil"');

function valuesOf({
  limit,
  remaining,
  polling,
  enrichment,
  resetAt,
  blockedUntil,
  busyUntil,
}: Ledger): ReturnType<typeof sql.join> {
  return sql.join([limit, remaining, polling, enrichment, resetAt, blockedUntil, busyUntil]);
}

export function createLedgerStore(db: Database): LedgerStore {
  return {
    update: (credential, initial, change) =>
      db.transaction(async (tx) => {
        // The update on conflict is what takes the row's lock.
        const [ledger] = (await tx.rows(sql<Ledger>`
          insert into threadline.github_ledgers (credential, ${columns}) values (${credential}, ${valuesOf(initial)})
          on conflict (credential) do update set used_at = now()
          returning ${columns}`)) as [Ledger];
        const result = change(ledger);
        await tx.rows(
          sql`update threadline.github_ledgers set (${columns}) = (${valuesOf(ledger)}) where credential = ${credential}`,
        );
        return result;
      }),

    get: async (credential) =>
      (
        await db.rows(sql<Ledger>`select ${columns} from threadline.github_ledgers where credential = ${credential}`)
      )[0],
  };
}
