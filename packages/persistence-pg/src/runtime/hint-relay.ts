import { randomUUID } from "node:crypto";
import type { HintListener, Log, Worker } from "@threadline/application";
import { Poller } from "@threadline/application";
import { sql } from "kysely";
import type pg from "pg";
import { drop } from "../database/connections.ts";
import type { Session } from "../database/database.ts";
import { processIdOf } from "../database/socket.ts";
import type { ChangeHints } from "./change-hints.ts";

const CHANNEL = "threadline";
const NOTIFY_GAP_MS = 25;
// It comes before a workspace's name in a hint of presence.
const OF_PRESENCE = "\x1e";
// NOTIFY takes 8,000 bytes. A name that holds one of these two marks only misses its hint.
const MAX_PAYLOAD_CHARACTERS = 2_000;
const SEPARATOR = "\x1f";
const CHECK_MS = 5_000;

export interface RelayOptions {
  pool: pg.Pool;
  db: Session;
  hints: ChangeHints;
  log: Log;
}

/**
 * Carries hints between servers. NOTIFY holds a cluster-wide lock through its commit, so it is never part of a
 * write: it follows, gathered, and may be lost.
 */
export function relayHints({ pool, db, hints, log }: RelayOptions, onRemoteHint: HintListener): Worker {
  const sender = randomUUID();
  const written = new Set<string>();
  let listening: pg.PoolClient | undefined;
  let hasWarned = false;

  const notifier = new Poller(60_000, ignore, async () => {
    const payloads = packed(sender, written);
    written.clear();
    if (payloads.length === 0) return;
    await db.rows(sql`
      select count(pg_notify(${CHANNEL}, payload)), set_config('synchronous_commit', 'off', true)
      from unnest(${payloads}::text[]) as payload`);
  });
  const stopHearing = hints.listen((workspace, topic) => {
    written.add(topic === "presence" ? OF_PRESENCE + workspace : workspace);
    notifier.runSoon(NOTIFY_GAP_MS);
  });

  function hangUp(): void {
    if (listening) drop(listening);
    listening = undefined;
  }

  function onFailure(err: unknown): void {
    hangUp();
    if (!hasWarned) log.warn({ err }, "LISTEN is unavailable, so streams learn of other servers' writes by polling");
    hasWarned = true;
  }

  // Repeating LISTEN is harmless, and finds out a connection that has died in silence.
  const listener = new Poller(CHECK_MS, onFailure, async () => {
    listening ??= (await pool.connect()).on("error", ignore).on("notification", ({ payload = "" }) => {
      if (payload.startsWith(sender)) return;
      for (const hint of payload.slice(sender.length).split(SEPARATOR)) {
        if (hint.startsWith(OF_PRESENCE)) onRemoteHint(hint.slice(1), "presence");
        else onRemoteHint(hint, "log");
      }
    });
    await listenOn(listening);
    hasWarned = false;
  });

  return {
    async stop() {
      stopHearing();
      await Promise.all([notifier.stop(), listener.stop()]);
      hangUp();
    },
  };
}

async function listenOn(client: pg.PoolClient): Promise<void> {
  const run = (text: string): Promise<pg.QueryResult> =>
    client.query({ text, query_timeout: CHECK_MS } as pg.QueryConfig);
  const [session] = (await run("select pg_backend_pid() as pid, current_setting('transaction_read_only') as read_only"))
    .rows;
  if (session.pid !== processIdOf(client)) throw new Error("A pooler would pass LISTEN on to its other clients.");
  // Staying here would miss the hints of the server that has taken over.
  if (session.read_only === "on") throw new Error("The database is read-only.");
  await run(`listen ${CHANNEL}`);
}

/** Few payloads of many workspaces each, because every payload wakes every server. */
function packed(sender: string, workspaces: Iterable<string>): string[] {
  const payloads: string[] = [];
  for (const workspace of workspaces) {
    const last = payloads.at(-1);
    if (last && last.length < MAX_PAYLOAD_CHARACTERS) payloads[payloads.length - 1] = last + SEPARATOR + workspace;
    else payloads.push(sender + workspace);
  }
  return payloads;
}

function ignore(): void {}
