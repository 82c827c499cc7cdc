import { isSameResource, type ResourceRef } from "@threadline/domain";
import { comments, positionOf } from "../comments/tables.ts";
import type { Feature } from "../ports.ts";
import { resources } from "../resources/tables.ts";
import { resourceKeyOf } from "../storage/keys.ts";
import { resourceScope } from "../storage/scope.ts";
import type { Snapshot } from "../stores.ts";
import { only } from "../transfer/export-rows.ts";
import type { ImportOutcome } from "../transfer/import-run.ts";
import type { Write } from "../writer/write.ts";
import { countDeletedComments } from "./counts.ts";
import { moveMarker } from "./move-marker.ts";
import { readers } from "./tables.ts";

export interface MarkerRecord extends ResourceRef {
  subject: string;
  commentId: string;
}

export const readersFeature = {
  tables: [readers],
  changes: { "resource.read": ["reader"] },
  transfer: {
    export: exportMarkers,
    importers: () => ({ marker: { ownerOf: ({ subject }) => subject, add: importMarkers } }),
  },
  erase: null,
  onPurge: null,
  onCommentsDeleted: countDeletedComments,
  prune: null,
} as const satisfies Feature<{ marker: MarkerRecord }>;

/** A marker is exported as the last comment that it has passed, because an import may give out other positions. */
async function* exportMarkers(
  { scan, rows, stores }: Snapshot,
  person: string | undefined,
): AsyncGenerator<({ type: "marker" } & MarkerRecord)[]> {
  for await (const page of scan(readers, { ...only("subject", person), markerAt: { isSet: true } })) {
    const places = page.map(({ resourceKey, markerAt = "", markerSeq = 0 }) => ({
      resourceKey,
      at: markerAt,
      seq: markerSeq,
    }));
    const ids = await stores.comments.lastIdsAt(rows.workspace, places);
    const { found } = await rows.load({ found: page.map(({ resourceKey }) => resources.byKey({ key: resourceKey })) });
    yield page.flatMap(({ subject }, index) => {
      const [commentId, resource] = [ids[index], found[index]];
      if (!commentId || !resource) return [];
      return {
        type: "marker",
        resourceType: resource.resourceType,
        resourceId: resource.resourceId,
        subject,
        commentId,
      };
    });
  }
}

async function importMarkers(tx: Write, records: MarkerRecord[]): Promise<ImportOutcome[]> {
  tx.confineTo(records.map((record) => resourceScope(resourceKeyOf(record))));
  const found = await tx.load({
    comments: records.map(({ commentId }) => comments.byKey({ id: commentId })),
    resources: records.map((record) => resources.byKey({ key: resourceKeyOf(record) })),
    readers: records.map((record) => readers.byKey({ resourceKey: resourceKeyOf(record), subject: record.subject })),
  });
  const outcomes: ImportOutcome[] = [];
  for (const [index, record] of records.entries()) {
    const [comment, resource] = [found.comments[index], found.resources[index]];
    const fits = comment && resource && isSameResource(comment, record);
    outcomes.push(fits && (await moveMarker(tx, resource, record.subject, positionOf(comment))) ? "added" : "skipped");
  }
  return outcomes;
}
