import type { PollRun } from "@threadline/application";
import { sql } from "kysely";
import type { Session } from "../../database/database.ts";
import { query } from "../../database/query.ts";

export async function saveRun(db: Session, workspace: string, pollRun: PollRun): Promise<void> {
  const run = JSON.stringify(pollRun);
  await db.rows(
    query
      .insertInto("githubRuns")
      .values({ workspace, id: pollRun.id, createdAt: pollRun.startedAt, run })
      .onConflict((conflict) => conflict.columns(["workspace", "id"]).doUpdateSet({ run })),
  );
}

export async function interruptRuns(db: Session, workspace: string, repositoryId: number): Promise<void> {
  await db.rows(
    query
      .updateTable("githubRuns")
      .set({ run: sql`run || '{"status": "interrupted"}'` })
      .where("workspace", "=", workspace)
      .where(sql<boolean>`run @> ${JSON.stringify({ repositoryId, status: "running" })}`),
  );
}
