import type { EnrichmentTarget } from "@threadline/application";
import { sql } from "kysely";
import type { Session } from "../../database/database.ts";
import { prepared } from "../../database/prepared.ts";
import { query } from "../../database/query.ts";
import { jsonRows, withWorkspace } from "../bulk-rows.ts";

const upsertTargets = prepared(({ workspace, json }: { workspace: string; json: string }) => {
  const given = jsonRows(json, { table: "text", id: "text", at: "float8" });
  return query
    .insertInto("githubEnrichment")
    .columns(["workspace", "table", "id", "activeAt"])
    .expression(withWorkspace(workspace, given).select(["table", "id", sql`to_timestamp(at / 1000)`.as("activeAt")]))
    .onConflict((conflict) =>
      conflict
        .columns(["workspace", "table", "id"])
        .doUpdateSet((eb) => ({
          activeAt: eb.fn<string>("greatest", ["githubEnrichment.activeAt", "excluded.activeAt"]),
          state: eb
            .case()
            .when("githubEnrichment.state", "=", "skipped_for_budget")
            .then("pending")
            .else(eb.ref("githubEnrichment.state"))
            .end(),
        }))
        .where("githubEnrichment.state", "not in", ["complete", "permanent_failure"]),
    );
});

export async function noteActivity(
  db: Session,
  workspace: string,
  targets: (EnrichmentTarget & { at: number })[],
): Promise<void> {
  if (targets.length > 0) await db.rows(upsertTargets({ workspace, json: JSON.stringify(targets) }));
}
