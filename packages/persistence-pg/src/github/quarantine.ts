import {
  decodeCursor,
  type Page,
  type PageRequest,
  pageOf,
  type Quarantined,
  type StoredText,
} from "@threadline/application";
import { sql } from "kysely";
import type { Session } from "../database/database.ts";
import { withoutNulls } from "../database/without-nulls.ts";

type Entry = Quarantined & { body: Uint8Array; texts: string[] };

const columns = sql.raw(`hash, type, delivery_id as "deliveryId", reason, occurrences,
  first_seen_at as "firstSeenAt", last_seen_at as "lastSeenAt"`);

export async function quarantine(
  db: Session,
  workspace: string,
  { hash, type, deliveryId, reason, lastSeenAt, body, texts }: Omit<Entry, "occurrences" | "firstSeenAt">,
): Promise<boolean> {
  const [entry] = await db.rawRows(sql<{ occurrences: number }>`
    insert into threadline.github_quarantine as known (
      workspace, hash, first_seen_at, last_seen_at, type, delivery_id, reason, texts, body
    )
    values (${workspace}, ${hash}, ${lastSeenAt}, ${lastSeenAt}, ${type}, ${deliveryId}, ${reason}, ${texts}, ${body})
    on conflict (workspace, hash) do update
    set occurrences = known.occurrences + 1, last_seen_at = excluded.last_seen_at
    returning occurrences`);
  return entry?.occurrences === 1;
}

export async function releaseFromQuarantine(db: Session, workspace: string, hash: string): Promise<void> {
  await db.rawRows(sql`delete from threadline.github_quarantine where workspace = ${workspace} and hash = ${hash}`);
}

export async function rewriteQuarantined(
  db: Session,
  workspace: string,
  keys: string[],
  scrub: (stored: StoredText) => StoredText,
): Promise<void> {
  const holding = await db.rawRows(sql<Pick<Entry, "hash" | "type" | "body" | "texts">>`
    select hash, type, body, texts from threadline.github_quarantine
    where workspace = ${workspace} and texts && ${keys}::text[]`);
  for (const { hash, body, ...stored } of holding) {
    const { payload, texts } = scrub({ ...stored, payload: new TextDecoder().decode(body) });
    await db.rawRows(sql`
      update threadline.github_quarantine set body = ${Buffer.from(payload)}, texts = ${texts}
      where workspace = ${workspace} and hash = ${hash}`);
  }
}

export async function listQuarantine(
  db: Session,
  workspace: string,
  { limit, cursor }: PageRequest,
): Promise<Page<Quarantined>> {
  const [at, hash] = cursor === undefined ? ["infinity", ""] : decodeCursor(cursor, ["time", "text"]);
  const rows = await db.rawRows(sql<Quarantined>`
    select ${columns} from threadline.github_quarantine
    where workspace = ${workspace} and (last_seen_at, hash) < (${at}, ${hash})
    order by last_seen_at desc, hash desc
    limit ${limit + 1}`);
  return pageOf(rows, limit, withoutNulls, (row) => [row.lastSeenAt, row.hash]);
}

export async function getQuarantined(
  db: Session,
  workspace: string,
  hash: string,
): Promise<(Quarantined & { body: Uint8Array }) | undefined> {
  const [row] = await db.rawRows(sql<Quarantined & { body: Uint8Array }>`
    select ${columns}, body from threadline.github_quarantine where workspace = ${workspace} and hash = ${hash}`);
  return row && withoutNulls(row);
}
