import { connectToServer, createPersistence, migrate } from "@threadline/persistence-pg";
import { timeOrderedUuid } from "../../../../apps/server/src/time-ordered-uuid.ts";
import { RESOURCE_TYPE, SUBJECTS, WORKSPACE } from "../../workload/comments.ts";
import { seededRandom } from "../../workload/random.ts";
import { commentBody } from "../../workload/text.ts";

const AT_ONCE = 500;

/** Makes a resource of each size, named after it. No comment is a reply, so a page holds exactly 50. */
export async function seedResources(databaseUrl: string, sizes: number[]): Promise<void> {
  const { pool, close } = connectToServer(databaseUrl, console.error);
  const random = seededRandom(20_240_103);
  try {
    await migrate(pool);
    const { stores } = createPersistence(pool, { preparedStatements: true, cacheBytes: 0, log: console });
    for (const size of sizes) {
      const start = Date.now() - size * 1000;
      const adding: Promise<unknown>[] = [];
      for (let index = 0; index < size; index++) {
        const at = new Date(start + index * 1000).toISOString();
        const place = { tenant: WORKSPACE, resourceType: RESOURCE_TYPE, resourceId: String(size) };
        const content = { author: random.pick(SUBJECTS), body: commentBody(random), reactions: [] };
        adding.push(
          stores.comments.add({
            id: timeOrderedUuid(),
            ...place,
            ...content,
            version: 1,
            createdAt: at,
            updatedAt: at,
          }),
        );
        if (adding.length === AT_ONCE) await Promise.all(adding.splice(0));
      }
      await Promise.all(adding);
    }
    await pool.query("VACUUM ANALYZE");
  } finally {
    await close();
  }
}
