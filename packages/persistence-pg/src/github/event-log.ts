import {
  type Delivery,
  decodeCursor,
  type LoggedEvent,
  type NewEvent,
  type Page,
  type PageRequest,
  pageOf,
  type StoredDelivery,
  type StoredText,
} from "@threadline/application";
import type { DeliveryStatus } from "@threadline/domain";
import { sql } from "kysely";
import { type Clause, when } from "../database/clauses.ts";
import type { Session } from "../database/database.ts";
import { withoutNulls } from "../database/without-nulls.ts";

const BATCH_EVENTS = 2_000;
const BATCH_BYTES = 4 * 1024 * 1024;

const deliveryColumns = sql.raw(`seq, delivery_id as id, type, status, repository_id as "repositoryId",
  received_at as "receivedAt", retry_at as "retryAt", coalesce(errors, '[]') as errors`);

export async function appendEvents(db: Session, workspace: string, head: number, events: NewEvent[]): Promise<void> {
  const given = events.map(({ payload: _, errors, texts, ...event }) => ({
    ...event,
    errors: errors.length > 0 ? errors : undefined,
    texts: texts.length > 0 ? texts : undefined,
  }));
  // Valid JSON has no raw control character, so one can part the payloads, and none needs escaping.
  const payloads = events.map((event) => event.payload).join("\x1e");
  await db.rawRows(sql`
    insert into threadline.github_events as known (
      workspace, seq, delivery_id, type, status, repository_id, received_at, retry_at, errors, texts, payload
    )
    select ${workspace}, ${head}::bigint + place, id, type, status, repository, received, retry, errors, texts, payload
    from rows from (
      json_to_recordset(${JSON.stringify(given)}) as (
        id text, type text, status text, "repositoryId" bigint, "receivedAt" timestamptz, "retryAt" timestamptz,
        errors json, texts text[]
      ),
      string_to_table(${payloads}, chr(30))
    ) with ordinality as given (id, type, status, repository, received, retry, errors, texts, payload, place)
    on conflict (delivery_id, workspace) do update set
      seq = excluded.seq, type = excluded.type, status = excluded.status, repository_id = excluded.repository_id,
      retry_at = excluded.retry_at, errors = excluded.errors, texts = excluded.texts, payload = excluded.payload`);
}

export function readEvents(db: Session, workspace: string, after: number): Promise<LoggedEvent[]> {
  // octet_length reads a stored value's header, not the value.
  return db.rawRows(sql<LoggedEvent>`
    select seq, type, status, received_at as "receivedAt", payload
    from (
      select *, sum(octet_length(payload)) over (order by seq) - octet_length(payload) as bytes_before
      from threadline.github_events
      where workspace = ${workspace} and seq > ${after}
      order by seq
      limit ${sql.lit(BATCH_EVENTS)}
    ) next
    where bytes_before < ${sql.lit(BATCH_BYTES)}`);
}

export async function findDelivery(db: Session, workspace: string, id: string): Promise<Delivery | undefined> {
  const [row] = await db.rawRows(sql<Delivery>`select ${deliveryColumns} ${fromDelivery(workspace, id)}`);
  return row && withoutNulls(row);
}

export async function getDelivery(db: Session, workspace: string, id: string): Promise<StoredDelivery | undefined> {
  const [row] = await db.rawRows(
    sql<StoredDelivery>`select ${deliveryColumns}, payload ${fromDelivery(workspace, id)}`,
  );
  return row && withoutNulls(row);
}

// "offset 0" keeps the planner on the index of delivery ids.
function fromDelivery(workspace: string, id: string): Clause {
  return sql`
    from (select * from threadline.github_events where delivery_id = ${id} offset 0) found
    where workspace = ${workspace}`;
}

export async function listDeliveries(
  db: Session,
  workspace: string,
  { limit, cursor, status }: PageRequest & { status?: DeliveryStatus },
): Promise<Page<Delivery>> {
  const [before] = cursor === undefined ? [Number.MAX_SAFE_INTEGER] : decodeCursor(cursor, ["integer"]);
  const rows = await db.rawRows(sql<Delivery>`
    select ${deliveryColumns}
    from threadline.github_events
    where workspace = ${workspace} and seq < ${before} and type like 'webhook.%'
      ${when(status, (wanted) => sql`status = ${sql.lit(wanted)}`)}
    order by seq desc
    limit ${limit + 1}`);
  return pageOf(rows, limit, withoutNulls, (row) => [row.seq]);
}

export async function rewriteEvents(
  db: Session,
  workspace: string,
  keys: string[],
  scrub: (stored: StoredText) => StoredText,
): Promise<void> {
  // "offset 0" keeps the planner on the index of texts.
  const holding = await db.rawRows(sql<{ seq: number }>`
    select seq
    from (select workspace, seq from threadline.github_events where texts && ${keys}::text[] offset 0) holding
    where workspace = ${workspace}`);
  for (const { seq } of holding) {
    const which = sql`workspace = ${workspace} and seq = ${seq}`;
    const [stored] = await db.rawRows(
      sql<StoredText>`select type, payload, texts from threadline.github_events where ${which}`,
    );
    const { payload, texts } = scrub(stored as StoredText);
    await db.rawRows(sql`
      update threadline.github_events set payload = ${payload}, texts = nullif(${texts}::text[], '{}')
      where ${which}`);
  }
}
