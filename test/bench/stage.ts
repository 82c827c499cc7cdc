import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import { createDatabase } from "../support/postgres.ts";
import type { Options } from "./options.ts";
import { scratchFolder } from "./scratch-folder.ts";
import type { ServerProcess } from "./servers/server-process.ts";
import { startThreadline } from "./servers/threadline.ts";

export type StartServer = (env?: Record<string, string>) => Promise<ServerProcess>;

/** A new database. The servers started on it are stopped when the work ends. */
export interface Stage {
  databaseUrl: string;
  startServer: StartServer;
}

export async function onStage<Result>(
  label: string,
  postgresUrl: string,
  options: Options,
  work: (stage: Stage) => Promise<Result>,
): Promise<Result> {
  const { url, drop } = await createDatabase(postgresUrl);
  const servers: ServerProcess[] = [];
  const startServer: StartServer = async (env) => {
    const server = await startThreadline(`${label}-${servers.length + 1}`, { DATABASE_URL: url, ...env }, options);
    servers.push(server);
    return server;
  };
  try {
    return await work({ databaseUrl: url, startServer });
  } finally {
    await Promise.all(servers.map((server) => server.stop()));
    await drop();
  }
}

/** Starts servers on one new embedded database, which takes one at a time. */
export function embeddedStarter(label: string, options: Options): StartServer {
  const folder = mkdtempSync(join(scratchFolder, "embedded-"));
  return (env) => startThreadline(label, { THREADLINE_DATA_DIR: folder, ...env }, options);
}
