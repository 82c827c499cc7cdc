import assert from "node:assert/strict";
import { feedConsumer } from "@threadline/application";
import type { Comment } from "@threadline/domain";
import { connectToServer, createPersistence, migrate } from "@threadline/persistence-pg";
import { timeOrderedUuid } from "../../../../apps/server/src/time-ordered-uuid.ts";
import { untilFeedCaughtUp } from "../../feed.ts";
import { COMMENTS_PER_RESOURCE, RESOURCE_IDS, RESOURCE_TYPE, SUBJECTS, WORKSPACE } from "../../workload/comments.ts";
import { type Random, seededRandom } from "../../workload/random.ts";
import { commentBody } from "../../workload/text.ts";

export interface Inbox {
  subject: string;
  /** The comments that mention its owner, newest first. All are unread. */
  comments: Comment[];
}

/** Through the application's stores and the real feed. Each resource's mentions are spread over the whole history. */
export async function seedInboxes(databaseUrl: string, sizes: number[]): Promise<Inbox[]> {
  const { pool, close } = connectToServer(databaseUrl, console.error);
  await migrate(pool);
  const { stores, runConsumer } = createPersistence(pool, { preparedStatements: true, cacheBytes: 0, log: console });
  const feed = await runConsumer(feedConsumer(stores));
  const random = seededRandom(20_240_103);
  try {
    const inboxes: Inbox[] = [];
    for (const size of sizes) {
      const subject = `reader-of-${size}`;
      const resourceIds = RESOURCE_IDS.slice(0, size / COMMENTS_PER_RESOURCE);
      const comments: Comment[] = [];
      for (let round = 0; round < COMMENTS_PER_RESOURCE; round++) {
        const added = resourceIds.map((resourceId) => mention(subject, resourceId, random));
        await Promise.all(added.map(async (comment) => assert.ok(await stores.comments.add(comment))));
        comments.push(...added);
      }
      inboxes.push({ subject, comments: comments.reverse() });
    }
    await untilFeedCaughtUp(pool);
    await pool.query("VACUUM ANALYZE");
    await pool.query("CHECKPOINT");
    return inboxes;
  } finally {
    await feed.stop();
    await close();
  }
}

function mention(subject: string, resourceId: string, random: Random): Comment {
  const at = new Date().toISOString();
  return {
    id: timeOrderedUuid(),
    tenant: WORKSPACE,
    resourceType: RESOURCE_TYPE,
    resourceId,
    author: random.pick(SUBJECTS),
    body: commentBody(random),
    mentions: [subject],
    reactions: [],
    version: 1,
    createdAt: at,
    updatedAt: at,
  };
}
