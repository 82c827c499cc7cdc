import type { Digest, PollingSession } from "@threadline/application";
import { conflict } from "@threadline/domain";
import { sql } from "kysely";
import type { Session } from "../../database/database.ts";
import { isHeld, saveRun } from "./leased-source.ts";

export function pollingSession(db: Session, workspace: string): PollingSession {
  return {
    async loadDigests(keys) {
      if (keys.length === 0) return [];
      return db.rawRows(sql<Digest>`
        select key, type, digest from threadline.github_digests
        where workspace = ${workspace} and key = any (${keys}::text[])`);
    },

    async saveDigests(digests, sweepMark) {
      if (digests.length === 0) return;
      const given = JSON.stringify(digests.map(({ key, type, digest }) => ({ key, type, digest })));
      await db.rawRows(sql`
        insert into threadline.github_digests as known (workspace, key, type, digest, sweep_mark)
        select ${workspace}::text, key, type, digest, ${sweepMark}::bigint
        from json_to_recordset(${given}) as given (key text, type text, digest text)
        on conflict (key, workspace, type) do update
        set digest = excluded.digest, sweep_mark = coalesce(excluded.sweep_mark, known.sweep_mark)`);
    },

    async clearDigests(keys) {
      if (keys.length === 0) return;
      await db.rawRows(sql`
        update threadline.github_digests set digest = ''
        where workspace = ${workspace} and key = any (${keys}::text[])`);
    },

    async noteActivity(stubs) {
      if (stubs.length === 0) return;
      await db.rawRows(sql`
        insert into threadline.github_enrichment as known (workspace, "table", id, active_at)
        select ${workspace}, "table", id, to_timestamp(at / 1000)
        from json_to_recordset(${JSON.stringify(stubs)}) as given ("table" text, id text, at float8)
        on conflict (workspace, "table", id) do update
        set active_at = greatest(known.active_at, excluded.active_at),
          state = case known.state when 'skipped_for_budget' then 'pending' else known.state end
        where known.state not in ('complete', 'permanent_failure')`);
    },

    async addTasks(tasks) {
      if (tasks.length === 0) return;
      await db.rawRows(sql`
        insert into threadline.github_tasks (workspace, repository_id, number, target, final_from)
        select workspace, repository_id, number, target, max("finalFrom")
        from json_to_recordset(${JSON.stringify(tasks)})
          as given ("repositoryId" bigint, number bigint, target text, "finalFrom" bigint)
        join threadline.github_sources on workspace = ${workspace} and repository_id = "repositoryId"
        group by 1, 2, 3, 4
        on conflict (workspace, repository_id, number, target) do update
        set final_from = greatest(github_tasks.final_from, excluded.final_from)`);
    },

    async saveProgress(leased, run, done) {
      const saved = await db.rawRows(sql`
        update threadline.github_sources
        set source = ${JSON.stringify(leased.source)}, cursors = ${JSON.stringify(leased.cursors)}
        where ${isHeld(leased)}
        returning lease`);
      if (saved.length === 0) throw conflict("The repository was removed, or another server has taken it over.");
      await saveRun(db, workspace, run);
      if (!done) return;
      await db.rawRows(sql`
        delete from threadline.github_tasks
        where workspace = ${workspace} and repository_id = ${done.repositoryId}
          and number = ${done.number} and target = ${done.target}`);
    },
  };
}
