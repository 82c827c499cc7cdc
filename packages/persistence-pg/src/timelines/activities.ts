import type { Idempotency, Placed, Scan } from "@threadline/application";
import { type Act, type Activity, activityChange, type ResourceRef } from "@threadline/domain";
import { sql } from "kysely";
import type { WriteSession } from "../changes/workspace-writer.ts";
import { resourceColumns } from "../comments/comment-row.ts";
import { type Clause, scanning } from "../database/clauses.ts";
import type { Session } from "../database/database.ts";
import { resourceKey } from "../database/keys.ts";
import { addReceipt } from "../receipts/receipt-store.ts";

export async function addActivity(
  db: WriteSession,
  activity: Activity,
  act: Act,
  idempotency: Idempotency | undefined,
): Promise<boolean> {
  const { tenant, id, resourceType, resourceId, kind, actor, text, occurredAt } = activity;
  if (idempotency && !(await addReceipt(db, tenant, idempotency, id))) return false;
  const seq = db.append(activityChange(activity, act));
  await db.rawRows(sql`
    insert into threadline.activities (
      workspace, id, resource_key, seq, created_at, resource_type, resource_id, kind, actor, text
    )
    values (
      ${tenant}, ${id}, ${resourceKey(activity)}, ${seq}, ${occurredAt}, ${resourceType}, ${resourceId}, ${kind},
      ${actor}, ${text}
    )`);
  return true;
}

export async function getActivity(db: Session, workspace: string, id: string): Promise<Activity | undefined> {
  return (await readActivities(db, workspace, sql`id = ${id}`))[0]?.item;
}

export function scanActivities(
  db: Session,
  workspace: string,
  resource: ResourceRef,
  scan: Scan,
): Promise<Placed<Activity>[]> {
  return readActivities(db, workspace, sql`resource_key = ${resourceKey(resource)} ${scanning(scan)}`);
}

async function readActivities(db: Session, workspace: string, which: Clause): Promise<Placed<Activity>[]> {
  const rows = await db.rawRows(sql<Omit<Activity, "actor"> & { seq: number; actor: string | null }>`
    select seq, id, workspace as tenant, ${resourceColumns}, kind, actor, text, created_at as "occurredAt"
    from threadline.activities
    where workspace = ${workspace} and ${which}`);
  return rows.map(({ seq, actor, ...rest }) => ({
    at: rest.occurredAt,
    seq,
    item: { ...rest, actor: actor ?? undefined },
  }));
}
