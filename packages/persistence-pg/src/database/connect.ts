import pg from "pg";

export interface Connection {
  pool: pg.Pool;
  close(): Promise<void>;
}

export function connectToServer(url: string, onIdleError: (error: Error) => void): Connection {
  const pool = new pg.Pool({
    connectionString: url,
    application_name: "threadline",
    max: 10,
    connectionTimeoutMillis: 5_000,
    idleTimeoutMillis: 60_000,
    keepAlive: true,
    keepAliveInitialDelayMillis: 10_000,
  });
  pool.on("error", onIdleError);
  return { pool, close: () => pool.end() };
}
