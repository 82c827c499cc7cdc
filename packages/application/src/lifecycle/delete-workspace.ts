import type { Caller } from "@threadline/domain";
import type { Context } from "../ports.ts";

/** The tombstone comes first, so nothing new arrives. If this is cut short, any server finishes it. */
export async function deleteWorkspace(
  { stores, features }: Context,
  { workspace }: Pick<Caller, "workspace">,
): Promise<void> {
  await stores.workspaces.markDeleted(workspace);
  for (const { tables } of features.toReversed()) {
    for (const table of tables) await stores.tables.deleteWorkspaceRows(workspace, table);
  }
  await stores.workspaces.markEmptied(workspace);
}
