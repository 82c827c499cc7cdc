import assert from "node:assert/strict";
import type { MirrorStore } from "@threadline/application";
import { MIRROR_TABLES } from "@threadline/domain";
import { settle } from "../../database.ts";
import { reportProgress } from "../../report.ts";
import { createHistory, type History } from "../../workload/github/events.ts";
import { type PayloadSizes, seedLog } from "../../workload/github/seed-log.ts";
import type { Shapes } from "../../workload/github/shapes.ts";
import { createClient } from "../operations/client.ts";
import { type Replay, runReplay } from "../operations/run-replay.ts";
import { timeIngest } from "./ingest.ts";
import { timeReadAndParse } from "./read-log.ts";
import { stateOf, talliedEvents } from "./state.ts";

export interface Stage {
  fullUrl: string;
  emptyUrl: string;
  mirror: MirrorStore;
  /** A server for that one step, so that each has its own profile and none is warmer than another. */
  withServer<Result>(step: string, databaseUrl: string, work: (origin: string) => Promise<Result>): Promise<Result>;
}

export interface Figures {
  /** The length of the log when it is replayed. */
  events: number;
  sizes: PayloadSizes;
  meanBytes: number;
  emptyIngestMs: number;
  fullIngestMs: number;
  readMs: number;
  healMs: number;
  rebuildMs: number;
}

export async function measure(stage: Stage, shapes: Shapes, seeded: number): Promise<Figures> {
  const { fullUrl, emptyUrl, mirror, withServer } = stage;
  const history = createHistory(shapes);
  const sizes = await seedLog(mirror, history, seeded);
  await replay(stage, "fill", "heal", history);
  await settle(fullUrl);

  reportProgress("Timing deliveries");
  const [emptyIngestMs = 0, fullIngestMs = 0] = await withServer("ingest-empty", emptyUrl, (empty) =>
    withServer("ingest-full", fullUrl, (full) => timeIngest([empty, full], history)),
  );
  const { events, items, comments, pushes } = history.made;
  const before = await stateOf(fullUrl);
  assert.deepEqual([before.items.rows, before.comments.rows, before.pushes.rows], [items, comments, pushes]);

  const readMs = await timeReadAndParse(mirror, events);
  const { elapsedMs: healMs = 0, rowsWritten } = await replay(stage, "heal", "heal", history);
  assert.equal(rowsWritten, 0);
  assert.deepEqual(await stateOf(fullUrl), before);

  const { elapsedMs: rebuildMs = 0 } = await replay(stage, "rebuild", "rebuild", history);
  const after = await stateOf(fullUrl);
  // The seeded events are tallied only now: the heal that filled the mirror skips that.
  assert.equal(await talliedEvents(fullUrl), events);
  for (const table of MIRROR_TABLES.filter((name) => name !== "tallies")) {
    assert.equal(after[table].digest, before[table].digest, `The rebuild changed ${table}.`);
  }
  return { events, sizes, meanBytes: sizes.total / seeded, emptyIngestMs, fullIngestMs, readMs, healMs, rebuildMs };
}

async function replay(stage: Stage, step: string, mode: Replay["mode"], { made }: History): Promise<Replay> {
  reportProgress(`Replaying the log: ${step}`);
  const run = await stage.withServer(step, stage.fullUrl, (origin) => runReplay(createClient(origin).call, mode));
  const replayed = Object.values(run.counts).reduce((sum, count) => sum + count);
  assert.equal(replayed, made.events);
  return run;
}
