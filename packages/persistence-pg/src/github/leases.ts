import { type RawBuilder, sql } from "kysely";

// Other servers read the same candidates, and may win some of them.
const SPARE_CANDIDATES = 8;

/** Leases run on the database's clock, which all servers share. */
export const NOW: RawBuilder<string> = sql`now()`;

export function secondsFromNow(seconds: number): RawBuilder<string> {
  return sql`now() + make_interval(secs => ${sql.lit(seconds)})`;
}

/** Leases in two steps, because Citus can lock rows only within one workspace's shard. */
export async function leaseFromCandidates<Candidate, Leased>(
  limit: number,
  findCandidates: (count: number) => Promise<Candidate[]>,
  tryToLease: (candidate: Candidate) => Promise<Leased | undefined>,
): Promise<Leased[]> {
  const leased: Leased[] = [];
  for (const candidate of await findCandidates(limit + SPARE_CANDIDATES)) {
    const won = await tryToLease(candidate);
    if (won) leased.push(won);
    if (leased.length === limit) break;
  }
  return leased;
}
