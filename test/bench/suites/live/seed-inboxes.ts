import { createComment } from "@threadline/application";
import type { Comment } from "@threadline/domain";
import { connectToServer } from "@threadline/persistence-pg";
import { COMMENTS_PER_RESOURCE, RESOURCE_IDS, RESOURCE_TYPE, SUBJECTS } from "../../workload/comments.ts";
import { seededRandom } from "../../workload/random.ts";
import { callerOf, seedWithUseCases, WRITES_AT_ONCE } from "../../workload/seed-with-use-cases.ts";
import { commentBody } from "../../workload/text.ts";

export interface Inbox {
  subject: string;
  /** The comments that mention its owner, newest first. All are unread. */
  comments: Comment[];
}

/** Each resource's mentions are spread over the whole history. */
export function seedInboxes(databaseUrl: string, sizes: number[]): Promise<Inbox[]> {
  const random = seededRandom(20_240_103);
  return seedWithUseCases(connectToServer(databaseUrl, console.error), async (context) => {
    const inboxes: Inbox[] = [];
    for (const size of sizes) {
      const subject = `reader-of-${size}`;
      const mentionOn = (resourceId: string) => {
        const input = { resourceType: RESOURCE_TYPE, resourceId, body: commentBody(random), mentions: [subject] };
        return createComment(context, callerOf(random.pick(SUBJECTS)), input);
      };
      const resourceIds = RESOURCE_IDS.slice(0, size / COMMENTS_PER_RESOURCE);
      const comments: Comment[] = [];
      for (let round = 0; round < COMMENTS_PER_RESOURCE; round++) {
        for (let from = 0; from < resourceIds.length; from += WRITES_AT_ONCE) {
          comments.push(...(await Promise.all(resourceIds.slice(from, from + WRITES_AT_ONCE).map(mentionOn))));
        }
      }
      inboxes.push({ subject, comments: comments.reverse() });
    }
    return inboxes;
  });
}
