import type { Viewer } from "@threadline/domain";
import { sql } from "kysely";
import type { Session } from "../database/database.ts";

export async function countUnread(db: Session, workspace: string, viewers: Viewer[]): Promise<number[]> {
  const wanted = viewers.map(({ subject, scope }, place) => ({
    place,
    subject,
    names: scope && [...scope.names],
    prefixes: scope?.prefixes,
  }));
  const rows = await db.rows(sql<{ unread: number }>`
    select coalesce(case when wanted.names is null then (
      select sum(unread) from threadline.unread_counts
      where workspace = ${workspace} and recipient = wanted.subject
    ) else (
      select sum(unread) from threadline.unread_counts_by_resource
      where workspace = ${workspace} and recipient = wanted.subject and (
        (resource_type || ':' || resource_id) = any (wanted.names)
        or (resource_type || ':' || resource_id) ^@ any (wanted.prefixes)
      )
    ) end, 0)::integer as unread
    from json_to_recordset(${JSON.stringify(wanted)}) as wanted (place integer, subject text, names text[], prefixes text[])
    order by wanted.place`);
  return rows.map(({ unread }) => unread);
}
