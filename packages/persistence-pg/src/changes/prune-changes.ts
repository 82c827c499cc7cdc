import type { LogRetention } from "@threadline/application";
import { type RawBuilder, sql } from "kysely";
import type { Session } from "../database/database.ts";
import { query } from "../database/query.ts";

const CHUNK = 5_000;

/** In small steps that hold no workspace's counter. */
export async function pruneChanges(db: Session, retention: LogRetention, stopping: AbortSignal): Promise<void> {
  const oldest = query
    .selectFrom("changes")
    .select("at")
    .where("changes.workspace", "=", sql<string>`workspaces.workspace`)
    .orderBy("seq")
    .limit(1);
  const due = await db.rows(
    query.selectFrom("workspaces").select("workspace").where(oldest, "<", daysAgo(retention.days)),
  );
  for (const { workspace } of due) {
    let hasMore = true;
    while (hasMore && !stopping.aborted) hasMore = await pruneChunk(db, workspace, retention);
  }
}

async function pruneChunk(db: Session, workspace: string, { days, idleConsumerDays }: LogRetention): Promise<boolean> {
  const oldest = await db.rows(
    query
      .selectFrom("changes")
      .select((eb) => ["seq", eb("at", "<", daysAgo(days)).as("isOld")])
      .where("workspace", "=", workspace)
      .orderBy("seq")
      .limit(CHUNK),
  );
  const [slowest] = await db.rows(
    query
      .selectFrom("consumerCursors")
      .select((eb) => eb.fn.min<number | null>("position").as("position"))
      .where("workspace", "=", workspace)
      .where(sql`coalesce(paused_at, due_at, now())`, ">", daysAgo(idleConsumerDays)),
  );
  const firstKept = oldest.findIndex(({ seq, isOld }) => !isOld || seq > (slowest?.position ?? seq));
  const last = (firstKept < 0 ? oldest : oldest.slice(0, firstKept)).at(-1);
  if (last) await db.rows(query.deleteFrom("changes").where("workspace", "=", workspace).where("seq", "<=", last.seq));
  return firstKept < 0 && oldest.length === CHUNK;
}

function daysAgo(days: number): RawBuilder<string> {
  return sql<string>`now() - make_interval(days => ${sql.lit(days)})`;
}
