import type { Scan } from "@threadline/application";
import type { ResourceScope, ThreadStatus } from "@threadline/domain";
import { type RawBuilder, sql } from "kysely";

export type Clause = RawBuilder<unknown>;

const NOTHING = sql.raw("");

/** `and <condition>`, if the filter has a value. */
export function when<Value>(value: Value | undefined, condition: (value: Value) => Clause): Clause {
  return value === undefined ? NOTHING : sql`and ${condition(value)}`;
}

/** ResourceAccessPolicy.canSee, for a table with resource_type and resource_id. */
export function withinScope({ names, prefixes }: ResourceScope): Clause {
  return sql`(
    resource_type || ':' || resource_id = any (${[...names]}::text[])
    or resource_type || ':' || resource_id ^@ any (${prefixes}::text[])
  )`;
}

/** Spelt out rather than bound, so that a prepared plan can use the partial index. */
export function hasStatus(status: ThreadStatus): Clause {
  return sql.raw(status === "resolved" ? "resolved" : "not resolved");
}

/** Ends a where clause on a table with created_at and seq. */
export function scanning({ direction, from, limit }: Scan): Clause {
  return direction === "forward"
    ? sql`and (created_at, seq) > (${from?.at ?? "-infinity"}, ${from?.seq ?? 0})
        order by created_at, seq limit ${limit}`
    : sql`and (created_at, seq) < (${from?.at ?? "infinity"}, ${from?.seq ?? 0})
        order by created_at desc, seq desc limit ${limit}`;
}
