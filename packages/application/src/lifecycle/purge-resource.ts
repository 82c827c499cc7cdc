import { type Caller, type ResourceRef, resourceChange } from "@threadline/domain";
import { assertReachable } from "../access/assert-reachable.ts";
import type { Context } from "../ports.ts";
import { keyed } from "../storage/keys.ts";
import { resourceScope } from "../storage/scope.ts";
import type { Table } from "../storage/table.ts";

/** Removes all that hangs on a resource, in one write. */
export async function purgeResource(context: Context, caller: Caller, input: ResourceRef): Promise<void> {
  await assertReachable(context, caller, input);
  const resource = keyed(input);
  await context.write(caller, {}, async (_found, tx) => {
    tx.confineTo([resourceScope(resource.resourceKey)]);
    for (const feature of context.features) {
      await feature.onPurge?.(tx, resource);
      for (const table of feature.tables as Table<object>[]) {
        if (table.ofResource) tx.deleteWhere(table, table.ofResource(resource.resourceKey));
      }
    }
    tx.append(resourceChange("resource.purged", resource, { actor: caller.subject, at: tx.now }));
  });
  await context.stores.presence.delete(caller.workspace, { resourceKey: resource.resourceKey });
}
