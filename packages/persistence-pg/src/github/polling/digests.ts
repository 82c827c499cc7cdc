import type { Digest } from "@threadline/application";
import { sql } from "kysely";
import type { Session } from "../../database/database.ts";
import { prepared } from "../../database/prepared.ts";
import { query } from "../../database/query.ts";
import { jsonRows, withWorkspace } from "../bulk-rows.ts";

const blankDigests = prepared(({ workspace, keys }: { workspace: string; keys: string[] }) =>
  query
    .updateTable("githubDigests")
    .set({ digest: "" })
    .where("workspace", "=", workspace)
    .where("key", "=", sql<string>`any (${keys}::text[])`),
);

export async function loadDigests(db: Session, workspace: string, keys: string[]): Promise<Digest[]> {
  if (keys.length === 0) return [];
  return db.rows(
    query
      .selectFrom("githubDigests")
      .select(["key", "type", "digest"])
      .where("workspace", "=", workspace)
      .where("key", "=", sql<string>`any (${keys}::text[])`),
  );
}

export async function saveDigests(
  db: Session,
  workspace: string,
  digests: Digest[],
  sweepMark: number | undefined,
): Promise<void> {
  if (digests.length === 0) return;
  const json = JSON.stringify(digests.map(({ key, type, digest }) => ({ key, type, digest, mark: sweepMark })));
  const given = jsonRows(json, { key: "text", type: "text", digest: "text", mark: "bigint" });
  await db.rows(
    query
      .insertInto("githubDigests")
      .columns(["workspace", "key", "type", "digest", "sweepMark"])
      .expression(withWorkspace(workspace, given).select(["key", "type", "digest", "mark"]))
      .onConflict((conflict) =>
        conflict.columns(["key", "workspace", "type"]).doUpdateSet(({ fn, ref }) => ({
          digest: ref("excluded.digest"),
          sweepMark: fn.coalesce("excluded.sweepMark", "githubDigests.sweepMark"),
        })),
      ),
  );
}

/** The rows stay, because they also hold the mark of a sweep. */
export async function clearDigests(db: Session, workspace: string, keys: string[]): Promise<void> {
  if (keys.length > 0) await db.rows(blankDigests({ workspace, keys }));
}
