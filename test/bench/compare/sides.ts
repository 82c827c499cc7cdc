import { readFile } from "node:fs/promises";
import { query } from "../database.ts";
import { drainFeed } from "../feed.ts";
import type { Options } from "../options.ts";
import { startPostGraphile } from "../servers/postgraphile.ts";
import { withServer } from "../servers/server-process.ts";
import { startThreadline } from "../servers/threadline.ts";
import type { Side } from "./comparison.ts";

/** It is seeded over HTTP, so that any build can be measured. */
export function threadlineSide<Api>(options: Options, seed: (origin: string) => Promise<Api>): Side<Api> {
  const start: Side<Api>["start"] = (label, databaseUrl, env) =>
    startThreadline(label, { DATABASE_URL: databaseUrl, ...env }, options);
  return {
    name: "Threadline",
    commentsTable: "threadline.comments",
    start,
    drainFeed,
    seed: (databaseUrl) =>
      withServer(
        () => start("seed", databaseUrl),
        async ({ origin }) => {
          const api = await seed(origin);
          await drainFeed(databaseUrl);
          return api;
        },
      ),
  };
}

export function baselineSide<Api>(schemaFile: URL, seed: (databaseUrl: string) => Promise<Api>): Side<Api> {
  return {
    name: "PostGraphile",
    commentsTable: "comments",
    start: startPostGraphile,
    async seed(databaseUrl) {
      await query(databaseUrl, await readFile(schemaFile, "utf8"));
      return seed(databaseUrl);
    },
  };
}
