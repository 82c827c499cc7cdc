import { createComment } from "@threadline/application";
import { connectToServer } from "@threadline/persistence-pg";
import { RESOURCE_TYPE, SUBJECTS } from "../../workload/comments.ts";
import { seededRandom } from "../../workload/random.ts";
import { callerOf, seedWithUseCases, WRITES_AT_ONCE } from "../../workload/seed-with-use-cases.ts";
import { commentBody } from "../../workload/text.ts";

/** Makes a resource of each size, named after it. No comment is a reply, so a page holds exactly 50. */
export function seedResources(databaseUrl: string, sizes: number[]): Promise<void> {
  const random = seededRandom(20_240_103);
  return seedWithUseCases(connectToServer(databaseUrl, console.error), async (context) => {
    for (const size of sizes) {
      const resource = { resourceType: RESOURCE_TYPE, resourceId: String(size) };
      const post = () =>
        createComment(context, callerOf(random.pick(SUBJECTS)), { ...resource, body: commentBody(random) });
      for (let left = size; left > 0; left -= WRITES_AT_ONCE) {
        await Promise.all(Array.from({ length: Math.min(left, WRITES_AT_ONCE) }, post));
      }
    }
  });
}
