import type { LedgerStore } from "@threadline/application";
import type { Ledger } from "@threadline/domain";
import { sql } from "kysely";
import type { Clause } from "../../database/clauses.ts";
import type { Database } from "../../database/database.ts";

const columns = sql.raw('"limit", remaining, polling, enrichment, reset_at, blocked_until, busy_until');

const fields = sql.raw(`"limit", remaining, polling, enrichment,
  reset_at as "resetAt", blocked_until as "blockedUntil", busy_until as "busyUntil"`);

export function createLedgerStore(db: Database): LedgerStore {
  return {
    update: (credential, initial, change) =>
      db.transaction(async (tx) => {
        // The update on conflict is what takes the row's lock.
        const [ledger] = (await tx.rawRows(sql<Ledger>`
          insert into threadline.github_ledgers (credential, ${columns}) values (${credential}, ${valuesOf(initial)})
          on conflict (credential) do update set used_at = now()
          returning ${fields}`)) as [Ledger];
        const result = change(ledger);
        await tx.rawRows(sql`
          update threadline.github_ledgers set (${columns}) = (${valuesOf(ledger)}) where credential = ${credential}`);
        return result;
      }),

    async get(credential) {
      const [ledger] = await db.rawRows(sql<Ledger>`
        select ${fields} from threadline.github_ledgers where credential = ${credential}`);
      return ledger;
    },
  };
}

function valuesOf({ limit, remaining, polling, enrichment, resetAt, blockedUntil, busyUntil }: Ledger): Clause {
  return sql.join([limit, remaining, polling, enrichment, resetAt, blockedUntil, busyUntil]);
}
