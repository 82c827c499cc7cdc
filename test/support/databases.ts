import { cp, mkdtemp } from "node:fs/promises";
import { join } from "node:path";
import { connectToEmbedded, connectToServer, createPersistence } from "@threadline/persistence-pg";
import type { Pool } from "pg";
import { inject } from "vitest";
import { distributedUrl } from "../citus/databases.ts";
import { cleanUp } from "./cleanup.ts";
import { createDatabase } from "./postgres.ts";

export const hasPostgres = inject("postgresUrl") !== undefined;

export function emptyFolder() {
  return mkdtemp(join(inject("scratchFolder"), "folder-"));
}

export async function embeddedFolder() {
  const folder = await emptyFolder();
  await cp(inject("embeddedTemplate"), folder, { recursive: true });
  return folder;
}

/** A new database that is migrated already. Under `npm run test:citus` it is distributed too. */
export function postgresUrl() {
  return inject("isCitus") ? distributedUrl() : copyOf(inject("postgresTemplate"));
}

export function unmigratedPostgresUrl() {
  return copyOf("template0");
}

async function copyOf(template?: string) {
  const database = await createDatabase(inject("postgresUrl") as string, template);
  cleanUp(database.drop);
  return database.url;
}

/** Settings for a new database: real PostgreSQL when there is one. */
export async function databaseSettings(): Promise<Record<string, string>> {
  return hasPostgres ? { DATABASE_URL: await postgresUrl() } : { THREADLINE_DATA_DIR: await embeddedFolder() };
}

export function poolFor(url: string) {
  const { pool, close } = connectToServer(url, () => {});
  cleanUp(close);
  return pool;
}

export async function postgresPool() {
  return poolFor(await postgresUrl());
}

export async function embeddedPool() {
  const { pool, close } = await connectToEmbedded(await embeddedFolder(), console.error);
  cleanUp(close);
  return pool;
}

export function anyPool() {
  return hasPostgres ? postgresPool() : embeddedPool();
}

export function persistenceOn(pool: Pool, options = {}) {
  const log = { warn() {}, error() {} };
  return createPersistence(pool, { preparedStatements: true, cacheBytes: 1 << 20, log, ...options });
}

/** The names of the tables in which a text stands, in any column. */
export function tablesHolding(pool: Pool, text: string) {
  return tablesWhere(pool, "ilike", `%${text}%`);
}

/** For a short name, which counts only as a whole word, because any hash may have its letters by chance. */
export function tablesNaming(pool: Pool, name: string, workspace = "") {
  return tablesWhere(pool, "~*", `${workspace}.*\\y${name}\\y`);
}

async function tablesWhere(pool: Pool, operator: string, pattern: string) {
  const tables = await pool.query("select tablename from pg_tables where schemaname = 'threadline' order by 1");
  const holding = [];
  for (const { tablename } of tables.rows) {
    const found = await pool.query(`select from threadline.${tablename} t where t::text ${operator} $1`, [pattern]);
    if (found.rows.length > 0) holding.push(tablename);
  }
  return holding;
}
