import {
  decodeCursor,
  type Page,
  type PageRequest,
  pageOf,
  type Quarantined,
  type StoredText,
} from "@threadline/application";
import { type NotNull, sql } from "kysely";
import type { Session } from "../database/database.ts";
import { query } from "../database/query.ts";

type NewEntry = Omit<Quarantined, "occurrences" | "firstSeenAt"> & { body: Uint8Array; texts: string[] };

const entries = query
  .selectFrom("githubQuarantine")
  .select(["hash", "type", "deliveryId", "reason", "occurrences", "firstSeenAt", "lastSeenAt"]);

export async function quarantine(
  db: Session,
  workspace: string,
  { hash, type, deliveryId, reason, lastSeenAt, body, texts }: NewEntry,
): Promise<boolean> {
  const [entry] = await db.rows(
    query
      .insertInto("githubQuarantine")
      .values({ workspace, hash, firstSeenAt: lastSeenAt, lastSeenAt, type, deliveryId, reason, texts, body })
      .onConflict((conflict) =>
        conflict
          .columns(["workspace", "hash"])
          .doUpdateSet((eb) => ({ occurrences: eb("githubQuarantine.occurrences", "+", 1), lastSeenAt })),
      )
      .returning("occurrences"),
  );
  return entry?.occurrences === 1;
}

export async function releaseFromQuarantine(db: Session, workspace: string, hash: string): Promise<void> {
  await db.rows(query.deleteFrom("githubQuarantine").where("workspace", "=", workspace).where("hash", "=", hash));
}

export async function rewriteQuarantined(
  db: Session,
  workspace: string,
  keys: string[],
  scrub: (stored: StoredText) => StoredText,
): Promise<void> {
  const holding = await db.rows(
    query
      .selectFrom("githubQuarantine")
      .select(["hash", "type", "body", "texts"])
      .where("workspace", "=", workspace)
      .where("texts", "&&", sql<string[]>`${keys}::text[]`)
      .$narrowType<{ texts: NotNull }>(),
  );
  for (const { hash, body, ...stored } of holding) {
    const { payload, texts } = scrub({ ...stored, payload: new TextDecoder().decode(body) });
    await db.rows(
      query
        .updateTable("githubQuarantine")
        .set({ body: Buffer.from(payload), texts })
        .where("workspace", "=", workspace)
        .where("hash", "=", hash),
    );
  }
}

export async function listQuarantine(
  db: Session,
  workspace: string,
  { limit, cursor }: PageRequest,
): Promise<Page<Quarantined>> {
  const [at, hash] = cursor === undefined ? ["infinity", ""] : decodeCursor(cursor, ["time", "text"]);
  const rows = await db.rows(
    entries
      .where("workspace", "=", workspace)
      .where((eb) => eb(eb.refTuple("lastSeenAt", "hash"), "<", eb.tuple(at, hash)))
      .orderBy("lastSeenAt", "desc")
      .orderBy("hash", "desc")
      .limit(limit + 1),
  );
  return pageOf(
    rows,
    limit,
    (entry) => entry,
    (entry) => [entry.lastSeenAt, entry.hash],
  );
}

export async function getQuarantined(
  db: Session,
  workspace: string,
  hash: string,
): Promise<(Quarantined & { body: Uint8Array }) | undefined> {
  const [entry] = await db.rows(entries.select("body").where("workspace", "=", workspace).where("hash", "=", hash));
  return entry;
}
