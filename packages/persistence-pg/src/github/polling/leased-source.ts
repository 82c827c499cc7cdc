import type { LeasedSource, PollRun } from "@threadline/application";
import { sql } from "kysely";
import type { Clause } from "../../database/clauses.ts";
import type { Session } from "../../database/database.ts";

/** Matches the source's row, unless it has been removed or taken over. */
export function isHeld({ workspace, source, lease }: LeasedSource): Clause {
  return sql`workspace = ${workspace} and repository_id = ${source.repositoryId} and lease = ${lease}`;
}

export async function saveRun(db: Session, workspace: string, run: PollRun): Promise<void> {
  await db.rawRows(sql`
    insert into threadline.github_runs (workspace, id, created_at, run)
    values (${workspace}, ${run.id}, ${run.startedAt}, ${run})
    on conflict (workspace, id) do update set run = excluded.run`);
}
