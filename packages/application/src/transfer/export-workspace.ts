import { notFound } from "@threadline/domain";
import { comments } from "../comments/tables.ts";
import type { Context } from "../ports.ts";
import { only } from "./export-rows.ts";

export const EXPORT_VERSION = 2;

export interface ExportHeader {
  version: number;
  workspace: string;
  exportedAt: string;
  /** The place of the last change in the workspace's log. */
  head: number;
  headTag?: number;
  comments: number;
}

/** Gives `write` the workspace, or one person's part of it, as it was at one moment: a header, records and an end. */
export function exportWorkspace(
  context: Context,
  { workspace, subject }: { workspace: string; subject?: string },
  write: (records: object[]) => Promise<void>,
): Promise<void> {
  return context.stores.snapshot(workspace, async (snapshot) => {
    const { counter, now } = await snapshot.stores.tables.load(workspace, []);
    const [counted] = await snapshot.rows.countBy(comments, only("author", subject), []);
    const header: ExportHeader = {
      version: EXPORT_VERSION,
      workspace,
      exportedAt: now,
      head: counter?.head.seq ?? 0,
      headTag: counter?.head.tag,
      comments: counted?.count ?? 0,
    };
    await write([{ type: "header", ...header }]);

    let records = 1;
    for (const { transfer } of context.features) {
      for await (const page of transfer?.export(snapshot, subject, context) ?? []) {
        records += page.length;
        await write(page);
      }
    }
    // A mistyped name must not pass for a backup.
    if (records === 1) throw notFound(`Nothing is stored ${subject ? "about this person" : "in this workspace"}.`);
    await write([{ type: "end", records }]);
  });
}
