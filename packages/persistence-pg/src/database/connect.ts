import pg from "pg";

export interface Connection {
  pool: pg.Pool;
  close(): Promise<void>;
}

export function connectToServer(url: string, onIdleError: (error: Error) => void): Connection {
  const pool = new pg.Pool({
    connectionString: url,
    application_name: "threadline",
    max: 12,
    connectionTimeoutMillis: 5_000,
    idleTimeoutMillis: 60_000,
    onConnect: tuneSession,
    keepAlive: true,
    keepAliveInitialDelayMillis: 10_000,
  });
  pool.on("error", onIdleError);
  return { pool, close: () => pool.end() };
}

/**
 * Every query here has its index, but a plan made while a table is tiny is kept as it grows. The process ids differ
 * behind a pooler, where a session's settings would pass to other clients, so nothing is set there.
 */
async function tuneSession(client: pg.ClientBase): Promise<void> {
  const { processID } = client as pg.ClientBase & { processID: number };
  await client.query(
    `select set_config('enable_seqscan', 'off', false), set_config('jit', 'off', false),
      set_config('statement_timeout', '9s', false)
    where pg_backend_pid() = $1`,
    [processID],
  );
}
