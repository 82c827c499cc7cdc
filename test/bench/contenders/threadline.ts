import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { SignJWT } from "jose";
import { freePort } from "../../support/free-port.ts";
import { send } from "../load/http.ts";
import { COMMENTS_PER_RESOURCE, RESOURCE_TYPE, SUBJECTS, seedComments, WORKSPACE } from "../workload/comments.ts";
import type { Comment, Contender } from "./contender.ts";
import { startServer } from "./server-process.ts";

const THREADLINE = join(import.meta.dirname, "../../../bin/threadline.js");

export async function createThreadline(profileFolder: string | undefined): Promise<Contender> {
  const secret = randomUUID();
  const tokens = new Map<string, string>();
  for (const subject of SUBJECTS) tokens.set(subject, await signToken(subject, secret));
  const signedBy = (subject: string) => ({ authorization: `Bearer ${tokens.get(subject)}` });

  const threadline: Contender = {
    name: "Threadline",
    commentsTable: "threadline.comments",

    // Through the API, so that the database holds all that real comments leave behind.
    async seed(databaseUrl) {
      const server = await threadline.start({ label: "seed", databaseUrl });
      try {
        return await seedComments((drafts) =>
          Promise.all(drafts.map(async (draft) => (await send(server.origin, threadline.create(draft))).id)),
        );
      } finally {
        await server.stop();
      }
    },

    async start({ label, databaseUrl, env }) {
      const port = await freePort();
      const profiling = ["--cpu-prof", `--cpu-prof-dir=${profileFolder}`, `--cpu-prof-name=${label}.cpuprofile`];
      return startServer({
        label,
        port,
        nodeArgs: [...(profileFolder ? profiling : []), THREADLINE, "serve"],
        env: {
          DATABASE_URL: databaseUrl,
          PORT: String(port),
          THREADLINE_SECRET: secret,
          // The limiter still counts every write; it only never refuses one.
          THREADLINE_WRITES_PER_MINUTE: "1000000",
          ...env,
        },
        readyCheck: { method: "GET", path: "/readyz", headers: {} },
      });
    },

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
  };
  return threadline;
}

function signToken(subject: string, secret: string): Promise<string> {
  return new SignJWT({ workspace: WORKSPACE, name: `Name of ${subject}`, roles: ["member"] })
    .setProtectedHeader({ alg: "HS256" })
    .setSubject(subject)
    .setIssuedAt()
    .setExpirationTime("1d")
    .sign(new TextEncoder().encode(secret));
}
