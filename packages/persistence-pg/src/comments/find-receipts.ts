import type { Receipt } from "@threadline/application";
import { sql } from "kysely";
import type { Session } from "../database/database.ts";
import { hashKey } from "../database/keys.ts";

export function receiptKey(author: string, key: string): string {
  return hashKey(JSON.stringify([author, key]));
}

export async function findReceipts(db: Session, workspace: string, keys: string[]): Promise<(Receipt | undefined)[]> {
  const rows = await db.rows(sql<{ receipt: Receipt | null }>`
    select (
      select json_build_object('commentId', comment_id, 'fingerprint', fingerprint)
      from threadline.receipts
      where workspace = ${workspace} and key = wanted.key
    ) as receipt
    from unnest(${keys}::uuid[]) with ordinality as wanted (key, place)
    order by place`);
  return rows.map((row) => row.receipt ?? undefined);
}
