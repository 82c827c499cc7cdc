import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import type { Stores } from "@threadline/application";
import { type Comment, ResolutionPolicy } from "@threadline/domain";
import { type Connection, createPersistence, migrate } from "@threadline/persistence-pg";
import { createDatabase } from "../../../../../packages/persistence-pg/src/database/database.ts";
import { prune } from "../../../../../packages/persistence-pg/src/retention.ts";
import { untilFeedCaughtUp } from "../../../feed.ts";
import { formatNumber, reportProgress } from "../../../report.ts";
import { WORKSPACE } from "../../../workload/comments.ts";
import { createHistory } from "../../../workload/github/events.ts";
import { seedLog } from "../../../workload/github/seed-log.ts";
import { SMALL } from "../../../workload/github/shapes.ts";
import { draftComments, REPLY_DELAY } from "./drafts.ts";
import { startFeed } from "./feed.ts";
import { createLedger } from "./ledger.ts";
import { MIRROR_EVENTS } from "./mirror.ts";
import { type Resource, type Seeded, SHAPES, SIZES, type Workspace } from "./workspace.ts";

/** Through the application's stores, so that the database holds all that real comments leave behind. */
export async function seedWorkspace({ pool }: Connection, total: number): Promise<Workspace> {
  await migrate(pool);
  const options = { preparedStatements: true, cacheBytes: 0, log: console };
  const persistence = createPersistence(pool, options);
  const { stores } = persistence;
  const ledger = createLedger();
  const feed = await startFeed(persistence, ledger.longThreadId);
  const toResolve: Comment[] = [];

  await addComments(stores, total, (seeded) => {
    ledger.note(seeded);
    if (seeded.resolved && !seeded.comment.parentId) toResolve.push(seeded.comment);
  });
  for (const { id, author } of toResolve) {
    const act = { actor: author, at: new Date().toISOString() };
    await stores.comments.update(WORKSPACE, id, (comment) => ResolutionPolicy.resolve(comment, act));
  }
  const workspace = ledger.workspace();
  for (const size of SIZES) await addActivities(stores, workspace.resources[size], SHAPES[size].activities);
  await seedLog(stores.mirror, createHistory(SMALL), MIRROR_EVENTS);

  await untilFeedCaughtUp(pool).finally(feed.stop);
  // Otherwise the server prunes the oldest days of the log in the middle of the timing.
  await prune(createDatabase(pool, options), new AbortController().signal);
  await pool.query("VACUUM ANALYZE");
  // Otherwise the seeding's writes are flushed in the middle of the timing.
  await pool.query("CHECKPOINT");
  return { ...workspace, logHead: await stores.changes.head(WORKSPACE) };
}

async function addComments(stores: Stores, total: number, note: (seeded: Seeded) => void): Promise<void> {
  // A ring of calls in flight: each waits for the one REPLY_DELAY before it.
  const waiting: Promise<unknown>[] = [];
  let added = 0;
  for (const seeded of draftComments(total)) {
    await waiting[added % REPLY_DELAY];
    waiting[added % REPLY_DELAY] = stores.comments
      .add(seeded.comment)
      .then((stored) => assert.ok(stored, "The store refused a comment."));
    note(seeded);
    if (++added % 100_000 === 0) reportProgress(`Seeded ${formatNumber(added)}`);
  }
  await Promise.all(waiting);
}

async function addActivities(stores: Stores, { ref, comments }: Resource, count: number): Promise<void> {
  for (let index = 0; index < count; index++) {
    const { author: actor, createdAt: at } = comments[Math.floor((index * comments.length) / count)] as Comment;
    const event = { kind: "version_published", actor, text: `published version ${index + 1}`, occurredAt: at };
    await stores.timelines.addActivity({ id: randomUUID(), tenant: WORKSPACE, ...ref, ...event }, { actor, at });
  }
}
