import type { ItemEffects, MirrorSession, Rebuild } from "@threadline/application";
import type { MirrorTable } from "@threadline/domain";
import { withCounter } from "../changes/workspace-writer.ts";
import type { Session } from "../database/database.ts";
import { findDelivery } from "./deliveries.ts";
import { appendEvents, readEvents, rewriteEvents } from "./event-log.ts";
import { publishEffects } from "./links.ts";
import type { MirrorHeader } from "./mirror-header.ts";
import { idsUnder, loadRows, saveRows, type TableVersion } from "./mirror-rows.ts";
import { pollingSession } from "./polling/polling-session.ts";
import { quarantine, releaseFromQuarantine, rewriteQuarantined } from "./quarantine.ts";

export async function runSession<Result>(
  db: Session,
  workspace: string,
  header: MirrorHeader,
  rebuild: Rebuild | undefined,
  work: (session: MirrorSession) => Promise<Result>,
): Promise<Result> {
  if (rebuild && rebuild.version !== header.rebuildVersion) throw new Error("Another rebuild has taken over.");
  const versionOf = (table: MirrorTable): TableVersion => ({
    workspace,
    table,
    version: rebuild?.tables.includes(table) ? rebuild.version : (header.liveVersions[table] ?? 0),
  });
  const published: [ItemEffects, string][] = [];

  const result = await work({
    polling: pollingSession(db, workspace),
    removed: new Set(header.removed),
    nextSeq: () => header.head + 1,
    load: (table, ids) => loadRows(db, versionOf(table), ids),
    commentKeysOn: (items) => idsUnder(db, versionOf("comments"), items),
    save: (table, rows) => saveRows(db, versionOf(table), rows),
    findDelivery: (id) => findDelivery(db, workspace, id),
    readLog: (after) => readEvents(db, workspace, after),
    async log(events) {
      await appendEvents(db, workspace, header.head, events);
      header.head += events.length;
    },
    quarantine: (entry, body, texts) => quarantine(db, workspace, { ...entry, body, texts }),
    releaseFromQuarantine: (hash) => releaseFromQuarantine(db, workspace, hash),
    count(outcome, step) {
      header.deliveries[outcome] += step;
    },
    async rewrite(keys, scrub) {
      await rewriteEvents(db, workspace, keys, scrub);
      await rewriteQuarantined(db, workspace, keys, scrub);
    },
    publish(effects, at) {
      if (effects.touched.length + effects.ended.length > 0) published.push([effects, at]);
    },
    switchToRebuild() {
      for (const table of rebuild?.tables ?? []) header.liveVersions[table] = rebuild?.version;
      header.rebuildVersion = undefined;
    },
  });

  // This comes last, so that comments wait for the workspace's counter only a moment.
  for (const [effects, at] of published)
    await withCounter(db, workspace, (tx) => publishEffects(tx, workspace, effects, at));
  return result;
}
