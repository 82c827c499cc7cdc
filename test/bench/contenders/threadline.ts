import { drainFeed } from "../feed.ts";
import { send } from "../load/http.ts";
import type { Options } from "../options.ts";
import { COMMENTS_PER_RESOURCE, RESOURCE_TYPE, SUBJECTS, seedComments } from "../workload/comments.ts";
import type { Comment, Contender, Count } from "./contender.ts";
import { startThreadline, tokenFor } from "./threadline-server.ts";

export async function createThreadline(options: Options): Promise<Contender> {
  const tokens = new Map<string, string>();
  for (const subject of SUBJECTS) tokens.set(subject, await tokenFor(subject));
  const signedBy = (subject: string) => ({ authorization: `Bearer ${tokens.get(subject)}` });

  const threadline: Contender = {
    name: "Threadline",
    commentsTable: "threadline.comments",

    // Through the API, so that the database holds all that real comments leave behind.
    async seed(databaseUrl) {
      const server = await threadline.start({ label: "seed", databaseUrl });
      try {
        const seeded = await seedComments((drafts) =>
          Promise.all(drafts.map(async (draft) => (await send(server.origin, threadline.create(draft))).id)),
        );
        await drainFeed(databaseUrl);
        return seeded;
      } finally {
        await server.stop();
      }
    },

    start: ({ label, databaseUrl, env }) => startThreadline(label, { DATABASE_URL: databaseUrl, ...env }, options),

    drainFeed,

    list: (resourceId, reader) => ({
      request: {
        method: "GET",
        path: `/comments?resourceType=${RESOURCE_TYPE}&resourceId=${resourceId}&limit=${COMMENTS_PER_RESOURCE}`,
        headers: signedBy(reader),
      },
      read: (answer) => (answer as { comments: Comment[] }).comments,
    }),

    create: ({ author, ...draft }) => ({
      request: {
        method: "POST",
        path: "/comments",
        headers: { ...signedBy(author), "content-type": "application/json" },
        body: JSON.stringify({ resourceType: RESOURCE_TYPE, ...draft }),
      },
      read: (answer) => answer as Comment,
    }),

    counts: (resourceIds, reader) => ({
      request: {
        method: "POST",
        path: "/comments/counts",
        headers: { ...signedBy(reader), "content-type": "application/json" },
        body: JSON.stringify({ resourceType: RESOURCE_TYPE, resourceIds }),
      },
      read: (answer) => (answer as { counts: Count[] }).counts,
    }),
  };
  return threadline;
}
