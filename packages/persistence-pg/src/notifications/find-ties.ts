import type { FollowTarget, Tie } from "@threadline/domain";
import { sql } from "kysely";
import type { Session } from "../database/database.ts";
import { resourceKey } from "../database/keys.ts";

export async function findTies(db: Session, workspace: string, targets: FollowTarget[]): Promise<Tie[][]> {
  const wanted = targets.map((target, place) => ({ place, key: resourceKey(target), thread: target.threadId }));
  const rows = await db.rawRows(sql<Tie & { place: number }>`
    with wanted as (
      select * from json_to_recordset(${JSON.stringify(wanted)}) as given (place integer, key uuid, thread uuid)
    ),
    written as (
      select place, author, seq, extras -> 'mentions' as mentions
      from wanted, lateral (
        select author, seq, extras from threadline.comments where workspace = ${workspace} and id = thread
        union all
        select author, seq, extras from threadline.comments where workspace = ${workspace} and parent_id = thread
        offset 0
      ) comment
      where thread is not null
    )
    select place, subject, 'joined' as state, min(seq) as since
    from (
      select place, author as subject, seq from written
      union all
      select place, json_array_elements_text(mentions), seq from written where mentions is not null
    ) named
    group by place, subject
    union all
    select place, chosen.*
    from wanted, lateral (
      select subject, state, since from threadline.follows
      where workspace = ${workspace} and resource_key = key and target = coalesce(thread, key)
      offset 0
    ) chosen`);

  const ties = targets.map((): Tie[] => []);
  for (const row of rows) ties[row.place]?.push(row);
  return ties;
}
