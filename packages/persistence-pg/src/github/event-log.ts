import type { LoggedEvent, NewEvent, StoredText } from "@threadline/application";
import type { DeliveryStatus } from "@threadline/domain";
import { sql } from "kysely";
import type { Session } from "../database/database.ts";
import { notIndexed } from "../database/not-indexed.ts";
import { prepared } from "../database/prepared.ts";
import { query } from "../database/query.ts";
import { withWorkspace } from "./bulk-rows.ts";

const BATCH_EVENTS = 2_000;
const BATCH_BYTES = 4 * 1024 * 1024;

// Valid JSON has no raw control character, so one can separate the payloads, and none needs escaping.
const SEPARATOR = "\x1e";

interface Appended {
  workspace: string;
  head: number;
  /** The events without their payloads, as a JSON array. */
  details: string;
  payloads: string;
}

type GivenColumn = "id" | "type" | "status" | "repository" | "received" | "retry" | "errors" | "texts" | "payload";

const upsertEvents = prepared(({ workspace, head, details, payloads }: Appended) => {
  const given = sql<Record<GivenColumn, unknown>>`
    rows from (
      json_to_recordset(${details}) as (
        id text, type text, status text, "repositoryId" bigint, "receivedAt" timestamptz, "retryAt" timestamptz,
        errors json, texts text[]
      ),
      string_to_table(${payloads}, chr(${sql.lit(SEPARATOR.charCodeAt(0))}))
    ) with ordinality
  `.as<"given">(sql`given (id, type, status, repository, received, retry, errors, texts, payload, place)`);

  return query
    .insertInto("githubEvents")
    .columns([
      "workspace",
      "seq",
      "deliveryId",
      "type",
      "status",
      "repositoryId",
      "receivedAt",
      "retryAt",
      "errors",
      "texts",
      "payload",
    ])
    .expression(
      withWorkspace(workspace, given)
        .select(sql`${head}::bigint + place`.as("seq"))
        .select(["id", "type", "status", "repository", "received", "retry", "errors", "texts", "payload"]),
    )
    .onConflict((conflict) =>
      conflict.columns(["deliveryId", "workspace"]).doUpdateSet(({ ref }) => ({
        seq: ref("excluded.seq"),
        type: ref("excluded.type"),
        status: ref("excluded.status"),
        repositoryId: ref("excluded.repositoryId"),
        retryAt: ref("excluded.retryAt"),
        errors: sql<string>`excluded.errors`,
        texts: ref("excluded.texts"),
        payload: ref("excluded.payload"),
      })),
    );
});

export async function appendEvents(db: Session, workspace: string, head: number, events: NewEvent[]): Promise<void> {
  const details = events.map(({ payload: _, errors, texts, ...event }) => ({
    ...event,
    errors: errors.length > 0 ? errors : undefined,
    texts: texts.length > 0 ? texts : undefined,
  }));
  const payloads = events.map((event) => event.payload).join(SEPARATOR);
  await db.rows(upsertEvents({ workspace, head, details: JSON.stringify(details), payloads }));
}

export function readEvents(db: Session, workspace: string, after: number): Promise<LoggedEvent[]> {
  // This is cheap, because octet_length reads only a stored value's header.
  const bytesBefore = sql<number>`sum(octet_length(payload)) over (order by seq) - octet_length(payload)`;
  const next = query
    .selectFrom("githubEvents")
    .select(["seq", "type", "status", "receivedAt", "payload", bytesBefore.as("bytesBefore")])
    .where("workspace", "=", workspace)
    .where("seq", ">", after)
    .orderBy("seq")
    .limit(sql.lit(BATCH_EVENTS));
  return db.rows(
    query
      .selectFrom(next.as("next"))
      .select(["seq", "type", "status", "receivedAt", "payload"])
      .where("bytesBefore", "<", sql.lit(BATCH_BYTES))
      .orderBy("seq")
      .$narrowType<{ status: DeliveryStatus }>(),
  );
}

export async function rewriteEvents(
  db: Session,
  workspace: string,
  keys: string[],
  scrub: (stored: StoredText) => StoredText,
): Promise<void> {
  const holding = await db.rows(
    query
      .selectFrom("githubEvents")
      .select("seq")
      .where("workspace", "=", notIndexed(workspace))
      .where("texts", "&&", sql<string[]>`${keys}::text[]`),
  );
  // Payloads can be large, so only one is in memory at a time.
  for (const { seq } of holding) {
    const [stored] = await db.rows(selectText({ workspace, seq }));
    const { payload, texts } = scrub(stored as StoredText);
    await db.rows(updateText({ workspace, seq, payload, texts: texts.length > 0 ? texts : null }));
  }
}

interface EventKey {
  workspace: string;
  seq: number;
}

const selectText = prepared(({ workspace, seq }: EventKey) =>
  query
    .selectFrom("githubEvents")
    .select(["type", "payload", "texts"])
    .where("workspace", "=", workspace)
    .where("seq", "=", seq),
);

const updateText = prepared(
  ({ workspace, seq, payload, texts }: EventKey & { payload: string; texts: string[] | null }) =>
    query.updateTable("githubEvents").set({ payload, texts }).where("workspace", "=", workspace).where("seq", "=", seq),
);
