import {
  ACCESS_AREAS,
  EVICTIONS,
  type Eviction,
  Reader,
  statusOf,
  type TableReader,
  type WorkspaceStore,
  type WorkspaceView,
} from "@threadline/application";
import {
  CHANGE_KINDS,
  type ChangeKind,
  isSameLogPosition,
  type LogPosition,
  type MemberStatus,
} from "@threadline/domain";
import { sql } from "kysely";
import { LRUCache } from "lru-cache";
import type { Database } from "../database/database.ts";
import { overItems } from "../database/over-items.ts";
import type { Query } from "../database/query.ts";
import type { Row } from "../database/read-rows.ts";
import { shared } from "../database/shared.ts";
import { EVICTORS } from "./evict.ts";
import { createReadCache, type Section } from "./read-cache.ts";

const MAX_WORKSPACES = 20_000;
const MAX_STATUSES = 50_000;
// Further behind than this, starting again is cheaper than catching up.
const MAX_CHANGES = 5_000;

// Statuses and the rules of access are kept even with caching off.
const ALWAYS_MATTER: Eviction[] = ["member", "tokens", "everything", ...ACCESS_AREAS];

/** All that is cached of one workspace. */
interface Cached {
  /** Starts the keys of its members' statuses, so that a new id forgets them all. */
  id: number;
  statusVersion: number;
  serverStartedAt: string;
  section: Section;
  view: WorkspaceView;
}

interface Known extends Partial<LogPosition> {
  workspace: string;
}

interface Move extends LogPosition {
  place: number;
  isDeleted: boolean;
  /** A failover can undo a write that a load has seen and no check has. */
  serverStartedAt: string;
  /** What has changed since the known head. Null if the log cannot tell, as after a restore. */
  changes: [kind: ChangeKind, resourceType: string, resourceId: string, subject: string | null][] | null;
}

type Status = MemberStatus | undefined;

/** Every request asks what has changed in its workspace, in a query that they share, and evicts by the answer. */
export function createWorkspaceViews(
  db: Database,
  tables: TableReader,
  cacheBytes: number,
): Pick<WorkspaceStore, "view" | "lastView"> {
  const newSection = createReadCache(cacheBytes);
  const workspaces = new LRUCache<string, Cached>({ max: MAX_WORKSPACES });
  const statuses = new LRUCache<string, { status: Status | Promise<Status> }>({ max: MAX_STATUSES });
  const matters = (eviction: Eviction): boolean => cacheBytes > 0 || ALWAYS_MATTER.includes(eviction);
  const harmless = CHANGE_KINDS.filter((kind) => !EVICTIONS[kind].some(matters));
  const selectMoves = movesQuery(harmless);
  let lastId = 0;
  let lastStatusVersion = 0;

  function rememberStatus(id: number, workspace: string, subject: string): Status | Promise<Status> {
    const key = `${id} ${subject}`;
    const known = statuses.get(key);
    if (known) return known.status;
    // Entered while it loads, so that a change which the load misses finds it there to evict.
    const loading = new Reader(tables, workspace).get(statusOf(subject));
    const entry: { status: Status | Promise<Status> } = { status: loading };
    statuses.set(key, entry);
    loading.then(
      (status) => Object.assign(entry, { status }),
      () => statuses.delete(key),
    );
    return loading;
  }

  /** False if nothing that is cached can be kept. */
  function evict(cached: Cached, changes: Move["changes"] | undefined): boolean {
    for (const [kind, resourceType, resourceId, subject] of changes ?? []) {
      // A newer server may write kinds that this one does not know.
      for (const eviction of EVICTIONS[kind] ?? ["everything"]) {
        if (eviction === "everything") return false;
        if (eviction === "member") statuses.delete(`${cached.id} ${subject}`);
        if (eviction === "member" || eviction === "tokens") cached.statusVersion = ++lastStatusVersion;
        if (eviction !== "tokens") EVICTORS[eviction](cached.section, { resourceType, resourceId, subject });
      }
    }
    return changes !== undefined;
  }

  function follow(workspace: string, cached: Cached | undefined, move: Omit<Row<Move>, "place">): WorkspaceView {
    const { seq, tag, isDeleted, serverStartedAt, changes } = move;
    const known = cached?.serverStartedAt === serverStartedAt ? cached : undefined;
    const head = { seq, tag };
    if (known && isSameLogPosition(known.view.head, head) && known.view.isDeleted === isDeleted) return known.view;
    const { id, statusVersion, section } =
      known && evict(known, changes)
        ? known
        : { id: ++lastId, statusVersion: ++lastStatusVersion, section: newSection() };
    const view: WorkspaceView = {
      head,
      isDeleted,
      statusVersion,
      isCaching: cacheBytes > 0,
      remember: section.remember,
      statusOf: (subject) => rememberStatus(id, workspace, subject),
    };
    workspaces.set(workspace, { id, statusVersion, serverStartedAt, section, view });
    return view;
  }

  // One batch is in flight at a time, so answers are applied in the order in which they were read.
  const check = shared(db, async (asked: { workspace: string }[]) => {
    const known = [...new Set(asked.map(({ workspace }) => workspace))].map((workspace) => {
      const cached = workspaces.get(workspace);
      return { workspace, cached, seq: cached?.view.head.seq, tag: cached?.view.head.tag };
    });
    const rows = await db.rows(selectMoves(known));
    const moves = new Map(rows.map((move) => [move.place, move]));
    const { serverStartedAt } = rows[0] as Row<Move>;
    const views = new Map<string, WorkspaceView>();
    for (const [place, { workspace, cached, seq = 0, tag = 0 }] of known.entries()) {
      const move = moves.get(place) ?? { seq, tag, isDeleted: false, serverStartedAt };
      views.set(workspace, follow(workspace, cached, move));
    }
    return asked.map(({ workspace }) => views.get(workspace) as WorkspaceView);
  });
  return { view: (workspace) => check({ workspace }), lastView: (workspace) => workspaces.get(workspace)?.view };
}

/** Most workspaces are live and where they were, and get no row. The first always does, to say when the server started. */
function movesQuery(harmless: ChangeKind[]): (positions: Known[]) => Query<Move> {
  return overItems(
    { seq: "bigint", tag: "integer" },
    ({ rows, workspace }) => sql<Move>`
      select place, coalesce(head, 0) as seq, coalesce(head_tag, 0) as tag, deleted_at is not null as is_deleted,
        pg_postmaster_start_time() as server_started_at,
        case when head - wanted.seq between 1 and ${sql.lit(MAX_CHANGES)} then (
          select coalesce(
            json_agg(json_build_array(kind, resource_type, resource_id, coalesce(detail ->> 'member', recipient, actor)))
              -- A change of access that names its resources concerns no inbox, and comes with a change of grants.
              filter (where kind <> all (${sql.lit(`{${harmless}}`)}) and detail -> 'only' is null),
            '[]'
          )
          from threadline.changes
          where workspace = ${workspace} and seq > wanted.seq and seq <= head
          having bool_or(seq = wanted.seq + 1 and previous_tag = wanted.tag)
        ) end as changes
      from ${rows}
      left join lateral (
        select head, head_tag, deleted_at from threadline.workspaces where workspace = ${workspace} limit 1
      ) counter on true
      where place = 0 or (head = wanted.seq and head_tag = wanted.tag and deleted_at is null) is not true`,
  );
}
