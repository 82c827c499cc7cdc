import type { Idempotency, Receipt, ReceiptStore } from "@threadline/application";
import { sql } from "kysely";
import { batched } from "../database/batched.ts";
import type { Database, Session } from "../database/database.ts";
import { hashKey } from "../database/keys.ts";
import { deletesTenantFrom } from "../lifecycle/delete-tenant.ts";

export function createReceiptStore(db: Database): ReceiptStore {
  const find = batched(async (workspace, keys: string[]) => {
    const rows = await db.rawRows(sql<{ receipt: Receipt | null }>`
      select (
        select json_build_object('id', id, 'fingerprint', fingerprint)
        from threadline.receipts
        where workspace = ${workspace} and key = wanted.key
      ) as receipt
      from unnest(${keys}::uuid[]) with ordinality as wanted (key, place)
      order by place`);
    return rows.map((row) => row.receipt ?? undefined);
  });
  return {
    deleteTenant: deletesTenantFrom(db, "receipts"),
    find: (workspace, subject, key) => find(workspace, receiptKey({ subject, key })),
  };
}

/** False if the key is taken. */
export async function addReceipt(db: Session, workspace: string, keyed: Idempotency, id: string): Promise<boolean> {
  const added = await db.rawRows(sql`
    insert into threadline.receipts (workspace, key, fingerprint, id)
    values (${workspace}, ${receiptKey(keyed)}, ${keyed.fingerprint}, ${id})
    on conflict do nothing
    returning id`);
  return added.length > 0;
}

export function receiptKey({ subject, key }: Omit<Idempotency, "fingerprint">): string {
  return hashKey(JSON.stringify([subject, key]));
}
