import pg from "pg";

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
