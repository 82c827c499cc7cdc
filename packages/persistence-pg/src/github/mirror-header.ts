import { type DeliveryCounts, PROJECTION_GENERATION } from "@threadline/application";
import type { MirrorTable } from "@threadline/domain";
import { sql } from "kysely";
import type { Session } from "../database/database.ts";

/** The one row of a workspace's mirror. */
export interface MirrorHeader {
  head: number;
  liveVersions: Partial<Record<MirrorTable, number>>;
  lastVersion: number;
  rebuildVersion: number | null;
  deliveries: DeliveryCounts;
  removed: number[];
}

/** Runs `work` holding the mirror's row, and saves what it has changed of that row. */
export async function withMirror<Result>(
  db: Session,
  workspace: string,
  work: (header: MirrorHeader) => Promise<Result>,
): Promise<Result> {
  const lock = sql<MirrorHeader>`
    select head, live_versions as "liveVersions", last_version as "lastVersion", rebuild_version as "rebuildVersion", deliveries, removed
    from threadline.github_mirrors where workspace = ${workspace} for no key update`;
  let [header] = await db.rawRows(lock);
  if (!header) {
    // Refuses a deleted workspace, whose mirror must not come back.
    await db.rawRows(sql`select threadline.lock_workspace(${workspace})`);
    await db.rawRows(sql`
      insert into threadline.github_mirrors (workspace, generation) values (${workspace}, ${PROJECTION_GENERATION})
      on conflict do nothing`);
    [header] = (await db.rawRows(lock)) as [MirrorHeader];
  }

  const before = JSON.stringify(header);
  const result = await work(header);
  if (JSON.stringify(header) !== before) {
    const { head, liveVersions, lastVersion, rebuildVersion, deliveries, removed } = header;
    await db.rawRows(sql`
      update threadline.github_mirrors
      set head = ${head}, live_versions = ${liveVersions}, last_version = ${lastVersion}, rebuild_version = ${rebuildVersion},
        deliveries = ${deliveries}, removed = ${JSON.stringify(removed)}
      where workspace = ${workspace}`);
  }
  return result;
}
