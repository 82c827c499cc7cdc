import {
  type DeliveryCounts,
  type Draft,
  type ItemEffects,
  type MirrorSession,
  PROJECTION_GENERATION,
} from "@threadline/application";
import type { MirrorTable } from "@threadline/domain";
import { sql } from "kysely";
import { withCounter } from "../changes/workspace-writer.ts";
import type { Session } from "../database/database.ts";
import { appendEvents, findDelivery, readEvents, rewriteEvents } from "./event-log.ts";
import { publishEffects } from "./links.ts";
import { type Edition, idsUnder, loadRows, saveRows } from "./mirror-rows.ts";
import { pollingSession } from "./polling/polling-session.ts";
import { quarantineIn } from "./quarantine.ts";

export interface MirrorHeader {
  head: number;
  editions: Partial<Record<MirrorTable, number>>;
  last_edition: number;
  draft: number | null;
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
    select head, editions, last_edition, draft, deliveries, removed
    from threadline.github_mirrors where workspace = ${workspace} for no key update`;
  let [header] = await db.rows(lock);
  if (!header) {
    // Refuses a deleted workspace, whose mirror must not come back.
    await db.rows(sql`select threadline.lock_workspace(${workspace})`);
    await db.rows(sql`
      insert into threadline.github_mirrors (workspace, generation) values (${workspace}, ${PROJECTION_GENERATION})
      on conflict do nothing`);
    [header] = (await db.rows(lock)) as [MirrorHeader];
  }

  const before = JSON.stringify(header);
  const result = await work(header);
  if (JSON.stringify(header) !== before) {
    const { head, editions, last_edition, draft, deliveries, removed } = header;
    await db.rows(sql`
      update threadline.github_mirrors
      set head = ${head}, editions = ${editions}, last_edition = ${last_edition}, draft = ${draft},
        deliveries = ${deliveries}, removed = ${JSON.stringify(removed)}
      where workspace = ${workspace}`);
  }
  return result;
}

export async function runSession<Result>(
  db: Session,
  workspace: string,
  header: MirrorHeader,
  draft: Draft | undefined,
  work: (session: MirrorSession) => Promise<Result>,
): Promise<Result> {
  if (draft && draft.edition !== header.draft) throw new Error("Another rebuild has taken over.");
  const editionOf = (table: MirrorTable): Edition => ({
    workspace,
    table,
    edition: draft?.tables.includes(table) ? draft.edition : (header.editions[table] ?? 0),
  });
  const quarantine = quarantineIn(db, workspace);
  const published: [ItemEffects, string][] = [];

  const result = await work({
    ...quarantine,
    polling: pollingSession(db, workspace),
    removed: new Set(header.removed),
    nextSeq: () => header.head + 1,
    load: (table, ids) => loadRows(db, editionOf(table), ids),
    commentKeysOn: (items) => idsUnder(db, editionOf("comments"), items),
    save: (table, rows) => saveRows(db, editionOf(table), rows),
    findDelivery: (id) => findDelivery(db, workspace, id),
    readLog: (after) => readEvents(db, workspace, after),
    async log(events) {
      await appendEvents(db, workspace, header.head, events);
      header.head += events.length;
    },
    count(outcome, step) {
      header.deliveries[outcome] += step;
    },
    async rewrite(keys, scrub) {
      await rewriteEvents(db, workspace, keys, scrub);
      await quarantine.rewrite(keys, scrub);
    },
    publish(effects, at) {
      if (effects.touched.length + effects.ended.length > 0) published.push([effects, at]);
    },
    adoptDraft() {
      for (const table of draft?.tables ?? []) header.editions[table] = draft?.edition;
      header.draft = null;
    },
  });

  // Last, so that comments wait for the workspace's counter only a moment.
  for (const [effects, at] of published)
    await withCounter(db, workspace, (tx) => publishEffects(tx, workspace, effects, at));
  return result;
}
