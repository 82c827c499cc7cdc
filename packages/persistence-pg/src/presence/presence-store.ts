import { setTimeout } from "node:timers/promises";
import { groupBy, MAX_ENTRIES_READ, type PresenceList, type PresenceStore } from "@threadline/application";
import type { PresenceEntry } from "@threadline/domain";
import { sql } from "kysely";
import type { Adapter } from "../adapter.ts";
import { deleteInSteps } from "../database/delete-in-steps.ts";
import { overItems } from "../database/over-items.ts";
import { query } from "../database/query.ts";
import { gatherBriefly, type OfWorkspace, shared } from "../database/shared.ts";
import { ENTRY_COLUMNS, entryOf } from "./presence-row.ts";
import { type Update, updatePresence } from "./update-presence.ts";

// On a busy server this lets many heartbeats share a statement. A quiet one stores each at once.
const GAP_MS = 100;

const selectEntries = overItems(
  { resourceKey: "uuid" },
  ({ rows, workspace }) => sql<PresenceEntry & { place: number; mark: number }>`
    select place, here.*
    from ${rows}, lateral (
      select mark, ${ENTRY_COLUMNS} from threadline.presence
      where workspace = ${workspace} and resource_key = wanted.resource_key and expires_at > now()
      order by state = 'viewing', subject
      limit ${sql.lit(MAX_ENTRIES_READ)}
    ) here`,
);

const selectDigests = overItems(
  {},
  ({ rows, workspace }) => sql<{ place: number; digests: Record<string, number> | null }>`
    select place, (
      select json_object_agg(resource_key, digest) from (
        select resource_key, sum(mark) as digest from threadline.presence
        where workspace = ${workspace} and expires_at > now()
        group by resource_key
      ) occupied
    ) as digests
    from ${rows}`,
);

export function createPresenceStore({ db, hints }: Adapter): PresenceStore {
  /** Each workspace's last update that is not yet stored. */
  const updating = new Map<string, Promise<unknown>>();
  let nextUpdateAt = 0;

  const update = shared(
    db,
    async (updates: Update[]) => {
      nextUpdateAt = performance.now() + GAP_MS;
      const { now, changed } = await updatePresence(db, updates);
      for (const workspace of changed) hints.send(workspace, "presence");
      return updates.map(() => now);
    },
    {
      maxWeight: 1_000,
      maxWeightPerWorkspace: 250,
      gather: () => setTimeout(Math.max(0, nextUpdateAt - performance.now())),
    },
  );

  const list = shared(
    db,
    async (wanted: (OfWorkspace & { resourceKey: string })[]) => {
      const found = groupBy(await db.rows(selectEntries(wanted)), ({ place }) => place);
      return wanted.map((_each, place): PresenceList => {
        const rows = found.get(place) ?? [];
        return { entries: rows.map(entryOf), digest: rows.reduce((sum, { mark }) => sum + mark, 0) };
      });
    },
    { maxWeight: 200, maxWeightPerWorkspace: 4 },
  );

  const digests = shared(
    db,
    async (wanted: OfWorkspace[]) => {
      const found = new Map((await db.rows(selectDigests(wanted))).map(({ place, digests }) => [place, digests]));
      return wanted.map((_each, place) => found.get(place) ?? {});
    },
    { maxWeight: 500, gather: gatherBriefly },
  );

  return {
    update(workspace, subject, decide) {
      const stored = update({ workspace, subject, decide });
      const forget = (): boolean => updating.get(workspace) === settled && updating.delete(workspace);
      const settled: Promise<unknown> = stored.then(forget, forget);
      updating.set(workspace, settled);
      return stored;
    },

    async list(workspace, resourceKey) {
      await updating.get(workspace);
      return list({ workspace, resourceKey });
    },

    digests: (workspace) => digests({ workspace }),

    async delete(workspace, of) {
      await updating.get(workspace);
      await db.rows(query.deleteFrom("presence").where((eb) => eb.and({ workspace, ...of })));
      hints.send(workspace, "presence");
    },

    deleteExpired: (stopping) => deleteInSteps(db, "presence", sql`expires_at <= now()`, { stopping }),
  };
}
