import { assertWebUrl } from "@threadline/domain";
import type { Feature } from "../ports.ts";
import { resourceKeyOf } from "../storage/keys.ts";
import { exportRows } from "../transfer/export-rows.ts";
import type { ImportOutcome, ImportRun } from "../transfer/import-run.ts";
import type { Write } from "../writer/write.ts";
import { countRemovedComments } from "./counts.ts";
import type { ResourceDescription } from "./resource-store.ts";
import { emptyResource, resources } from "./tables.ts";

export const resourcesFeature = {
  tables: [resources],
  changes: {
    "resource.described": ["pages", "everyInbox"],
    "resource.purged": ["pages", "tallies", "everyInbox"],
    "resource.imported": ["pages", "tallies", "everyInbox"],
  },
  transfer: {
    async *export({ scan }, subject) {
      if (subject !== undefined) return;
      yield* exportRows("resource", scan(resources, {}), ({ resourceType, resourceId, title, url }) =>
        title === undefined && url === undefined ? undefined : { resourceType, resourceId, title, url },
      );
    },
    importers: (run) => ({
      resource: {
        check: ({ url }) => assertWebUrl("url", url),
        add: (tx, records) => importDescriptions(tx, run, records),
      },
    }),
  },
  erase: null,
  onPurge: null,
  onCommentsDeleted: countRemovedComments,
  prune: null,
} as const satisfies Feature<{ resource: ResourceDescription }>;

async function importDescriptions(tx: Write, run: ImportRun, records: ResourceDescription[]): Promise<ImportOutcome[]> {
  const found = await tx.getAll(records.map((record) => resources.byKey({ key: resourceKeyOf(record) })));
  const known = new Map(found.map((resource) => [resource.key, resource]));
  return records.map((record) => {
    const key = resourceKeyOf(record);
    const resource = known.get(key) ?? emptyResource(key, record);
    if (resource.title !== undefined || resource.url !== undefined) return "skipped";
    const described = { ...resource, title: record.title, url: record.url };
    known.set(key, described);
    tx.put(resources, described);
    run.announce(tx, described);
    return "added";
  });
}
