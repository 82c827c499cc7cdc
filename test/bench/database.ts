import pg from "pg";
import { until } from "./until.ts";

export async function query<Row extends pg.QueryResultRow>(
  url: string,
  sql: string,
  values?: unknown[],
): Promise<Row[]> {
  const client = new pg.Client(url);
  await client.connect();
  try {
    return (await client.query<Row>(sql, values)).rows;
  } finally {
    await client.end();
  }
}

export async function countRows(url: string, table: string): Promise<number> {
  const [row] = await query<{ count: string }>(url, `SELECT count(*) FROM ${table}`);
  return Number(row?.count);
}

export async function setting(url: string, name: string): Promise<string | undefined> {
  const [row] = await query<{ value: string }>(url, "SELECT current_setting($1) AS value", [name]);
  return row?.value;
}

export async function assertDurableCommits(url: string): Promise<void> {
  for (const name of ["fsync", "synchronous_commit"]) {
    if ((await setting(url, name)) === "off")
      throw new Error(`The benchmark needs durable commits, but ${name} is off.`);
  }
}

/** Autovacuum starts when it likes, so one side's would run in the other's turn. Each side keeps its dead rows instead. */
export async function switchOffAutovacuum(url: string): Promise<void> {
  const tables = await query<{ name: string }>(url, "SELECT relid::regclass AS name FROM pg_stat_user_tables");
  await query(url, tables.map(({ name }) => `ALTER TABLE ${name} SET (autovacuum_enabled = false)`).join(";"));
}

/** Otherwise the seeding is vacuumed and flushed in the middle of the timing. */
export async function settle(url: string): Promise<void> {
  await query(url, "VACUUM ANALYZE");
  await query(url, "CHECKPOINT");
}

/** Waits for the requests that were in flight when a load ended. */
export function untilIdle(url: string): Promise<void> {
  const busy = `
    SELECT FROM pg_stat_activity
    WHERE datname = current_database() AND pid <> pg_backend_pid()
      AND (state <> 'idle' OR state_change > now() - interval '30 ms')`;
  return until("the database was idle", async () => (await query(url, busy)).length === 0);
}
