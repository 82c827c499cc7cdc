import assert from "node:assert/strict";
import { createDatabase, type Database } from "../../support/postgres.ts";
import { countRows, query, untilIdle } from "../database.ts";
import { applyLoad, CHECKS_PER_SECOND } from "../load/apply-load.ts";
import type { ServerProcess } from "../servers/server-process.ts";
import { seededRandom } from "../workload/random.ts";
import type { Scenario, Side, Turn } from "./comparison.ts";

const FEWEST_CALLS_PER_SECOND = 10_000;

export interface SeededSide<Api> {
  side: Side<Api>;
  api: Api;
  template: Database;
}

export interface RunningSide {
  name: string;
  server: ServerProcess;
  databaseUrl: string;
  turns: Turn[];
  warmUp(seconds: number): Promise<void>;
  takeTurn(seconds: number): Promise<Turn>;
  stop(): Promise<void>;
}

/** A new process on a fresh copy of the seeded database, so that no scenario inherits from another. */
export async function startSide<Api>(
  postgresUrl: string,
  { side, api, template }: SeededSide<Api>,
  scenario: Scenario<Api>,
): Promise<RunningSide> {
  const { url, drop } = await (side.copy?.(template.url) ?? createDatabase(postgresUrl, template.name));
  const server = await side.start(scenario.name, url, scenario.threadlineEnv).catch(async (error) => {
    await drop();
    throw error;
  });
  const random = seededRandom(19_700_101);
  const nextCalls = (count: number) => Array.from({ length: count }, () => scenario.nextCall(api, random));
  const turns: Turn[] = [];
  let callsPerSecond = FEWEST_CALLS_PER_SECOND;

  async function load(seconds: number) {
    // Every turn has new calls, and more than it can send, because a repeated key or reaction writes nothing.
    const calls = nextCalls(scenario.distinct ?? callsPerSecond * seconds);
    const result = await applyLoad(server.origin, calls, seconds, nextCalls(CHECKS_PER_SECOND * seconds + 1));
    const hasWritten = result.commentsAdded.atMost > 0;
    if (hasWritten) callsPerSecond = Math.max(callsPerSecond, Math.ceil((2 * result.sent) / seconds));
    const feed = hasWritten ? await side.drainFeed?.(url) : undefined;
    if (!scenario.isNeverIdle) await untilIdle(url);
    return { ...result, feed };
  }

  return {
    name: side.name,
    server,
    databaseUrl: url,
    turns,

    async warmUp(seconds) {
      await load(seconds);
      // Tables that were empty until now would otherwise keep the plans of empty tables.
      await query(url, "ANALYZE");
      await query(url, "CHECKPOINT");
    },

    async takeTurn(duration) {
      const before = await countRows(url, side.commentsTable);
      const { answered, seconds, p99Ms, feed, commentsAdded } = await load(duration);
      const stored = (await countRows(url, side.commentsTable)) - before;
      const { atLeast, atMost } = commentsAdded;
      assert.ok(stored >= atLeast && stored <= atMost, `${stored} comments are stored, not ${atLeast} to ${atMost}.`);
      // This turn's pages must not be flushed during the other side's.
      await query(url, "CHECKPOINT");
      const turn = { perSecond: answered / seconds, seconds, p99Ms, peakRssMb: server.peakRssMb(), feed };
      turns.push(turn);
      return turn;
    },

    stop: () => server.stop().finally(drop),
  };
}
