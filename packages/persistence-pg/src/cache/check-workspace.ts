import type { Standing } from "@threadline/application";
import type { Bar } from "@threadline/domain";
import { sql } from "kysely";
import { LRUCache } from "lru-cache";
import { shared } from "../database/batched.ts";
import type { Session } from "../database/database.ts";
import { hashKey } from "../database/keys.ts";
import { withoutNulls } from "../database/without-nulls.ts";
import { createReadCache, type Remember, type Section } from "./read-cache.ts";

const MAX_WORKSPACES = 20_000;
// Further behind than this, starting again is cheaper than catching up.
const MAX_CHANGES = 5_000;

/** A workspace's standing and its cached reads, as fresh as the database was when it was asked for. */
export interface Checked extends Standing {
  remember: Remember;
}

/** Resolves after a query that began after the call, so no server acts on what another has overwritten. */
export type CheckWorkspace = (workspace: string) => Promise<Checked>;

interface Tracked {
  checked: Checked;
  section: Section;
  version: string;
}

interface Move {
  workspace: string;
  head: number;
  is_deleted: boolean;
  has_bars: boolean;
  /** Moves with the bars, and with a failover or restore, which can rewrite the log's tail. */
  version: string;
  /** What has changed since the known head. Null if the log cannot tell. */
  touched: [resourceType: string, resourceId: string, isAppend: boolean][] | null;
}

export function createWorkspaceCheck(db: Session, cacheBytes: number): CheckWorkspace {
  const newSection = createReadCache(cacheBytes);
  const tracked = new LRUCache<string, Tracked>({ max: MAX_WORKSPACES });

  async function follow(
    known: Tracked | undefined,
    { workspace, head, is_deleted, has_bars, version, touched }: Move,
  ): Promise<Checked> {
    const same = known?.version === version ? known : undefined;
    if (same?.checked.head === head) return same.checked;
    const section = same && touched ? same.section : newSection();
    for (const [resourceType, resourceId, isAppend] of touched ?? [])
      section.evict({ resourceType, resourceId }, isAppend);
    const barOf = same?.checked.barOf ?? (has_bars ? await loadBars(db, workspace) : () => undefined);
    const checked = { head, isDeleted: is_deleted, barOf, remember: section.remember };
    tracked.set(workspace, { checked, section, version });
    return checked;
  }

  // Being shared, checks apply in the order that they were made.
  return shared(async (asked: string[]) => {
    const known = new Map(asked.map((workspace) => [workspace, tracked.get(workspace)]));
    const positions = [...known].map(([workspace, each]) => ({
      workspace,
      seq: cacheBytes > 0 ? each?.checked.head : undefined,
    }));
    const results = new Map<string, Checked>();
    for (const move of await readMoves(db, positions))
      results.set(move.workspace, await follow(known.get(move.workspace), move));
    return asked.map((workspace) => results.get(workspace) as Checked);
  });
}

function readMoves(db: Session, positions: { workspace: string; seq?: number }[]): Promise<Move[]> {
  return db.rawRows(sql<Move>`
    select known.workspace, coalesce(head, 0) as head, deleted_at is not null as is_deleted,
      coalesce(bars_version > 0, false) as has_bars,
      concat(bars_version, deleted_at, pg_postmaster_start_time()) as version,
      case when head - known.seq between 1 and ${sql.lit(MAX_CHANGES)} then (
        select coalesce(
          json_agg(json_build_array(resource_type, resource_id, kind = 'comment.created'))
            filter (where resource_id is not null and recipient is null),
          '[]'
        )
        from threadline.changes
        where workspace = known.workspace and seq > known.seq and seq <= head
        having count(*) = head - known.seq
      ) end as touched
    from json_to_recordset(${JSON.stringify(positions)}) as known (workspace text, seq bigint)
    left join lateral (
      select head, deleted_at, bars_version from threadline.workspaces where workspace = known.workspace limit 1
    ) counter on true`);
}

async function loadBars(db: Session, workspace: string): Promise<Standing["barOf"]> {
  const rows = await db.rawRows(sql<Bar & { key: string }>`
    select replace(key::text, '-', '') as key, deactivated, erased_at as "erasedAt" from threadline.bars where workspace = ${workspace}`);
  const bars = new Map(rows.map(({ key, ...bar }) => [key, withoutNulls(bar)]));
  return (subject) => bars.get(hashKey(subject));
}
