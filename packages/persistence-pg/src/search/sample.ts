import type { TextQuery } from "@threadline/application";
import { sql } from "kysely";
import type { Session } from "../database/database.ts";
import type { Candidates } from "./candidates.ts";
import { matchesQuery } from "./conditions.ts";

// A smaller sample stands for a few hundred comments.
const MIN_SAMPLE = 8;
const SAMPLE_OF_FULL_BLOCK = 128;
const MAX_SAMPLE = 300;
const COMMON_SHARE = 0.05;
// Fewer may be chance.
const MIN_MATCHES = 4;
// More than a word has forms.
const MANY_PATTERNS = 16;

/** What one comment in 64 tells of some blocks of the log. */
export interface Sample {
  /** They have more comments than one block can hold. */
  isLarge: boolean;
  /**
   * The query without its broad clauses, or nothing if there are too few comments to tell. The index reads every match of
   * a prefix, in all workspaces, before it gives the first, and compares each match with every name. So such a clause is
   * better checked on the rows if it is common.
   */
  narrowing?: TextQuery;
}

export async function takeSample(db: Session, query: TextQuery, sampled: Candidates): Promise<Sample> {
  const costly = query.filter((clause) => clause.length > MANY_PATTERNS || clause.some(({ isPrefix }) => isPrefix));
  const counts = costly.map((clause) => sql`count(*) filter (where ${matchesQuery([clause])})`);
  const [sample] = await db.rows(sql<{ size: number; matching: number[] }>`
    select count(*) as size, to_json(array[${sql.join(counts)}]::bigint[]) as matching
    from ${sampled.limit(MAX_SAMPLE).as("sample")}`);
  const { size = 0, matching = [] } = sample ?? {};
  if (size < MIN_SAMPLE) return { isLarge: false };
  const common = costly.filter(
    (_clause, index) => (matching[index] ?? 0) >= Math.max(MIN_MATCHES, size * COMMON_SHARE),
  );
  return { isLarge: size > SAMPLE_OF_FULL_BLOCK, narrowing: query.filter((clause) => !common.includes(clause)) };
}
