import { sql } from "kysely";
import type { Session } from "../database/database.ts";

// Further behind than this, starting again is cheaper than catching up.
const MAX_CHANGES = 5_000;

export interface LogMove {
  workspace: string;
  head: number;
  serverStartedAt: string;
  /** The names of the resources changed since the given position. Null if the log cannot tell. */
  touched: string[] | null;
}

export function readLogMoves(db: Session, positions: { workspace: string; seq?: number }[]): Promise<LogMove[]> {
  return db.rows(sql<LogMove>`
    select known.workspace, counter.head, pg_postmaster_start_time() as "serverStartedAt",
      case
        when counter.head = known.seq then '[]'::json
        when counter.head - known.seq between 1 and ${sql.lit(MAX_CHANGES)} then (
          select coalesce(
            json_agg(resource_type || ':' || resource_id) filter (where resource_id is not null and recipient is null),
            '[]'
          )
          from threadline.changes
          where workspace = known.workspace and seq > known.seq and seq <= counter.head
          having count(*) = counter.head - known.seq
        )
      end as touched
    from json_to_recordset(${JSON.stringify(positions)}) as known (workspace text, seq bigint),
    lateral (
      select coalesce((select head from threadline.workspaces where workspace = known.workspace), 0) as head
      offset 0
    ) counter`);
}
