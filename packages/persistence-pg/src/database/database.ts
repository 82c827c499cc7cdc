import { hash, randomUUID } from "node:crypto";
import { sql } from "kysely";
import type pg from "pg";
import { columnTypes } from "./column-types.ts";
import type { Connections, Statement } from "./connections.ts";
import { compiled, type Query } from "./query.ts";
import { type Row, readRows } from "./read-rows.ts";

export interface QueryOptions {
  /** Plan for these values, for a query whose best index depends on them. */
  replan?: boolean;
}

export interface Session {
  /** Names come back in camelCase, and nulls are left out. */
  rows<Columns>(query: Query<Columns>, options?: QueryOptions): Promise<Row<Columns>[]>;
}

export interface Database extends Session {
  transaction<Result>(work: (session: Session) => Promise<Result>): Promise<Result>;
  /** Whether the tables may be spread over Citus shards, where one statement should keep to one workspace. */
  isDistributed(): Promise<boolean>;
}

export interface DatabaseOptions {
  /** Off for a pooler that cannot keep named statements. */
  preparedStatements: boolean;
}

/** Kysely builds the SQL and pg runs it, because Kysely's own driver cannot name a statement. */
export function createDatabase(connections: Connections, { preparedStatements }: DatabaseOptions): Database {
  function sessionOn(client: pg.PoolClient, transaction?: string): Session {
    return {
      async rows<Columns>(query: Query<Columns>, options?: QueryOptions) {
        const { sql: text, parameters } = compiled(query);
        const values = [...parameters];
        const isNamed = preparedStatements && !options?.replan;
        // pg copies a config's own properties one by one, which is slow, and keeps its prototype as it is.
        const config = isNamed ? Object.create(namedStatement(text)) : statement(text);
        if (transaction) config.query_timeout = TRANSACTION_QUERY_TIMEOUT_MS;
        config.values = values;
        const result = await connections.run(client, config, transaction);
        // V8 puts pg's callback in its old space, where it would keep these alive until a full collection.
        values.length = 0;
        return readRows(result) as Row<Columns>[];
      },
    };
  }

  let isDistributed: boolean | undefined;
  const db: Database = {
    async isDistributed() {
      isDistributed ??= (await db.rows(sql`select from pg_extension where extname = 'citus'`)).length > 0;
      return isDistributed;
    },
    rows: (query, options) => connections.use((client) => sessionOn(client).rows(query, options)),
    transaction: (work) =>
      connections.use(async (client) => {
        // The name finds the transaction in pg_stat_activity, behind a pooler too.
        const name = `threadline ${randomUUID()}`;
        await connections.run(client, statement(`${BEGIN}; set local application_name = '${name}'`));
        try {
          const result = await inTurn(sessionOn(client, name), work);
          await connections.run(client, statement("commit"), name);
          return result;
        } catch (error) {
          if (!connections.isLost(client)) await connections.run(client, statement("rollback"));
          throw error;
        }
      }),
  };
  return db;
}

/** A connection takes one query at a time, and the transaction ends only after the last has answered. */
async function inTurn<Result>(session: Session, work: (session: Session) => Promise<Result>): Promise<Result> {
  let last: Promise<unknown> = Promise.resolve();
  let isOver = false;
  try {
    return await work({
      rows(query, options) {
        if (isOver) return Promise.reject(new Error("The transaction has ended."));
        const rows = last.then(() => session.rows(query, options));
        last = rows.catch(ignore);
        return rows;
      },
    });
  } finally {
    isOver = true;
    await last;
  }
}

// A last resort on our side, for a silence that PostgreSQL could not be asked about.
const QUERY_TIMEOUT_MS = 10_000;
const TRANSACTION_QUERY_TIMEOUT_MS = 60_000;

// A server that vanishes must not keep its locks. And a plan made while a table is tiny is kept as it grows.
const BEGIN = `begin isolation level read committed;
  set local statement_timeout = '55s'; set local idle_in_transaction_session_timeout = '10s'; set local enable_seqscan = off; set local jit = off`;

function statement(text: string, name?: string): Statement {
  return { text, name, types: columnTypes, rowMode: "array", query_timeout: QUERY_TIMEOUT_MS };
}

const namedStatements = new Map<string, Statement>();

function namedStatement(text: string): Statement {
  let named = namedStatements.get(text);
  if (!named) {
    named = statement(text, `threadline_${hash("sha1", text, "base64url")}`);
    namedStatements.set(text, named);
  }
  return named;
}

function ignore(): void {}
