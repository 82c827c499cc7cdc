import type { ChangeLog } from "@threadline/application";
import type { Change, ChangeKind } from "@threadline/domain";
import { sql } from "kysely";
import { shared } from "../database/batched.ts";
import type { Database } from "../database/database.ts";
import { deletesTenantFrom } from "../lifecycle/delete-tenant.ts";

interface ChangeRow {
  seq: number;
  kind: ChangeKind;
  at: string;
  actor: string | null;
  recipient: string | null;
  resource_type: string | null;
  resource_id: string | null;
  comment_id: string | null;
  parent_id: string | null;
  detail: Partial<Change> | null;
}

export function createChangeLog(db: Database): ChangeLog {
  const head = shared(async (workspaces: string[]) => {
    const rows = await db.rawRows(sql<{ workspace: string; head: number | null }>`
      select workspace, (select head from threadline.workspaces where workspace = wanted.workspace)
      from unnest(${[...new Set(workspaces)]}::text[]) as wanted (workspace)`);
    const heads = new Map(rows.map((row) => [row.workspace, row.head]));
    return workspaces.map((workspace) => heads.get(workspace) ?? 0);
  });

  return {
    deleteTenant: deletesTenantFrom(db, "consumer_cursors", "changes"),
    head,

    async read(workspace, seq, limit) {
      const rows = await db.rawRows(sql<ChangeRow>`
        select seq, kind, at, actor, recipient, resource_type, resource_id, comment_id, parent_id, detail
        from threadline.changes
        where workspace = ${workspace} and seq > ${seq}
        order by seq
        limit ${limit}`);
      return rows.map(toChange);
    },
  };
}

function toChange(row: ChangeRow): Change {
  return {
    seq: row.seq,
    kind: row.kind,
    at: row.at,
    actor: row.actor ?? undefined,
    recipient: row.recipient ?? undefined,
    resourceType: row.resource_type ?? undefined,
    resourceId: row.resource_id ?? undefined,
    commentId: row.comment_id ?? undefined,
    parentId: row.parent_id ?? undefined,
    ...row.detail,
  };
}
