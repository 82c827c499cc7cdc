import { send } from "../../load/http.ts";
import { exchangeOf } from "../../load/operation.ts";
import { tokenFor } from "../../servers/threadline.ts";
import { COMMENTS_PER_RESOURCE, RESOURCE_TYPE as resourceType, SUBJECTS } from "../../workload/comments.ts";
import type { Api, Comment, Count } from "./api.ts";
import { seedComments } from "./seed.ts";

/** By posting, so that the database holds all that real comments leave behind. */
export async function seedThreadline(origin: string): Promise<Api> {
  const tokens: Record<string, string> = {};
  for (const subject of SUBJECTS) tokens[subject] = await tokenFor(subject);
  const create: Api["create"] = ({ author, ...draft }) =>
    exchangeOf(tokens[author] as string, "createComment", { resourceType, ...draft });

  return {
    seeded: await seedComments((drafts) =>
      Promise.all(drafts.map(async (draft) => (await send(origin, create(draft))).id)),
    ),
    create,
    list: (resourceId, reader) => ({
      ...exchangeOf(tokens[reader] as string, "listComments", {
        resourceType,
        resourceId,
        limit: COMMENTS_PER_RESOURCE,
      }),
      read: (answer) => (answer as { comments: Comment[] }).comments,
    }),
    counts: (resourceIds, reader) => ({
      ...exchangeOf(tokens[reader] as string, "countComments", { resourceType, resourceIds }),
      read: (answer) => (answer as { counts: Count[] }).counts,
    }),
  };
}
