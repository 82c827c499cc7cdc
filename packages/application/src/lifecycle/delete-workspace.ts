import type { Caller } from "@threadline/domain";
import type { Context } from "../ports.ts";

/** The tombstone comes first, so nothing new arrives. If this is cut short, any server finishes it. */
export async function deleteWorkspace(context: Context, { workspace }: Pick<Caller, "workspace">): Promise<void> {
  const { stores, features } = context;
  await stores.workspaces.markDeleted(workspace);
  for (const { tables, outside } of features.toReversed()) {
    for (const table of tables)
      if (table !== outside?.ledger) await stores.tables.deleteWorkspaceRows(workspace, table);
  }
  for (const { outside } of features) if (outside && !(await outside.deleteAll(context, workspace))) return;
  await stores.workspaces.markEmptied(workspace);
}
