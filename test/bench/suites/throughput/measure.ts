import assert from "node:assert/strict";
import { createDatabase, type Database } from "../../../support/postgres.ts";
import type { Contender } from "../../contenders/contender.ts";
import { countRows, query } from "../../database.ts";
import type { FeedBacklog } from "../../feed.ts";
import { applyLoad, type Call, type LoadResult } from "../../load/apply-load.ts";
import type { Seeded } from "../../workload/comments.ts";
import { seededRandom } from "../../workload/random.ts";
import type { Scenario } from "./scenarios.ts";

const WARM_UP_SECONDS = 5;
const DISTINCT_CALLS = 20_000;

export interface Measurement {
  perSecond: number;
  p50Ms: number;
  p99Ms: number;
  peakRssMb: number | undefined;
  /** As the timed run ended, if it wrote anything. */
  feed: FeedBacklog | undefined;
}

export interface SeededContender {
  contender: Contender;
  seeded: Seeded;
  template: Database;
}

/** Runs on a fresh copy of the seeded database and a new process, so that no scenario inherits from another. */
export async function measure(
  postgresUrl: string,
  side: SeededContender,
  scenario: Scenario,
  seconds: number,
): Promise<Measurement> {
  const { contender, seeded, template } = side;
  const random = seededRandom(19_700_101);
  const calls = Array.from({ length: DISTINCT_CALLS }, () => scenario.nextCall({ contender, seeded, random }));

  const database = await createDatabase(postgresUrl, template.name);
  try {
    // Otherwise the copy's own writes are flushed in the middle of the run.
    await query(database.url, "CHECKPOINT");
    const before = await countRows(database.url, contender.commentsTable);
    const { warmUp, timed, peakRssMb, feed } = await serveUnderLoad(contender, database, scenario, calls, seconds);
    assertStored((await countRows(database.url, contender.commentsTable)) - before, warmUp, timed);
    return { perSecond: timed.answered / timed.seconds, p50Ms: timed.p50Ms, p99Ms: timed.p99Ms, peakRssMb, feed };
  } finally {
    await database.drop();
  }
}

async function serveUnderLoad(
  contender: Contender,
  database: Database,
  scenario: Scenario,
  calls: Call[],
  seconds: number,
) {
  const server = await contender.start({
    label: scenario.name,
    databaseUrl: database.url,
    env: scenario.threadlineEnv,
  });
  try {
    const warmUp = await applyLoad(server.origin, calls, WARM_UP_SECONDS);
    await contender.drainFeed?.(database.url);
    const timed = await applyLoad(server.origin, calls, seconds);
    const feed = timed.commentsAdded.atMost > 0 ? await contender.drainFeed?.(database.url) : undefined;
    return { warmUp, timed, peakRssMb: server.peakRssMb(), feed };
  } finally {
    await server.stop();
  }
}

function assertStored(stored: number, warmUp: LoadResult, timed: LoadResult): void {
  const atLeast = warmUp.commentsAdded.atLeast + timed.commentsAdded.atLeast;
  const atMost = warmUp.commentsAdded.atMost + timed.commentsAdded.atMost;
  assert.ok(stored >= atLeast, `At least ${atLeast} creates were acknowledged, but only ${stored} are stored.`);
  assert.ok(stored <= atMost, `Only ${atMost} creates were sent, but ${stored} are stored.`);
}
