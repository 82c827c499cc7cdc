import type { Activity } from "@threadline/domain";
import { inShortWrites } from "../lifecycle/short-writes.ts";
import type { Feature } from "../ports.ts";
import { exportRows, only } from "../transfer/export-rows.ts";
import { insertMissing } from "../transfer/insert-missing.ts";
import { activities, activityOf, activityRow } from "./tables.ts";

export const timelinesFeature = {
  tables: [activities],
  changes: { "activity.created": ["pages"] },
  transfer: {
    export: ({ scan }, subject) =>
      exportRows("activity", scan(activities, only("actor", subject), ["seq"]), (row) => {
        const { tenant: _, ...activity } = activityOf("", row);
        return { ...activity, seq: row.seq };
      }),
    importers: (run) => ({
      activity: {
        async add(tx, records) {
          const actors = records.map(({ actor }) => actor);
          const isErased = await run.erasedAmong(tx, actors);
          const rows = records.map((record) => activityRow(record, record.seq));
          return insertMissing(tx, activities, rows, (row) => ({
            ...row,
            actor: row.actor !== undefined && isErased(row.actor) ? undefined : row.actor,
            seq: run.place(tx, row, row.seq),
          }));
        },
      },
    }),
  },
  // The text is the host's own, and stays.
  erase: (context, { workspace, subject }) =>
    inShortWrites(context, workspace, activities, { actor: subject }, (tx, rows) => {
      for (const row of rows) tx.put(activities, { ...row, actor: undefined });
    }),
  onPurge: null,
  onCommentsDeleted: null,
  prune: null,
} as const satisfies Feature<{ activity: Omit<Activity, "tenant"> & { seq: number } }>;
