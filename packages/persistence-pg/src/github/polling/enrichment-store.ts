import type { EnrichmentStore, PendingEnrichment } from "@threadline/application";
import type { EnrichmentState } from "@threadline/domain";
import { sql } from "kysely";
import type { Session } from "../../database/database.ts";

const isWaiting = sql.raw("state in ('pending', 'retryable_failure')");

export function createEnrichmentStore(db: Session): EnrichmentStore {
  return {
    // A workspace that only receives webhooks has not asked us to call GitHub.
    takeWaiting: (now) =>
      db.rawRows(sql<PendingEnrichment>`
        with taken as materialized (
          select stub.*
          from (
            select workspace from threadline.github_connections where sealed ? 'token'
            union
            select workspace from threadline.github_sources
          ) calling,
          lateral (
            select workspace, "table", id from threadline.github_enrichment
            where workspace = calling.workspace and ${isWaiting} and (retry_at is null or retry_at <= ${now})
            order by active_at desc
            limit 1
            for no key update skip locked
          ) stub
        )
        update threadline.github_enrichment stubs set retry_at = ${now}::timestamptz + interval '1 minute'
        from taken
        where (stubs.workspace, stubs."table", stubs.id) = (taken.workspace, taken."table", taken.id)
        returning stubs.workspace, stubs."table", stubs.id, failures`),

    async save({ workspace, table, id, failures }, state, retryAt) {
      await db.rawRows(sql`
        update threadline.github_enrichment set state = ${state}, failures = ${failures}, retry_at = ${retryAt}
        where workspace = ${workspace} and "table" = ${table} and id = ${id}`);
    },

    async postpone(workspace, until, quietSince) {
      await db.rawRows(sql`
        update threadline.github_enrichment
        set state = case when active_at < ${quietSince} then 'skipped_for_budget' else state end, retry_at = ${until}
        where (workspace, "table", id) in (
          select workspace, "table", id from threadline.github_enrichment
          where workspace = ${workspace} and ${isWaiting}
          for no key update skip locked
        )`);
    },

    async counts(workspace) {
      const rows = await db.rawRows(sql<{ state: EnrichmentState; count: number }>`
        select state, count(*) from threadline.github_enrichment where workspace = ${workspace} group by state`);
      return Object.fromEntries(rows.map(({ state, count }) => [state, count]));
    },
  };
}
