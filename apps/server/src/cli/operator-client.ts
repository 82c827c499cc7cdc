import { type IncomingMessage, request } from "node:http";
import { Readable } from "node:stream";
import { json } from "node:stream/consumers";
import { callOf } from "@threadline/client";
import { type ErrorBody, type Input, type OperationName, type Output, operations } from "@threadline/contracts";
import { FolderInUseError } from "@threadline/persistence-pg";
import { DataFolder, holdsDatabase, type ServerAddress } from "../data-folder.ts";
import { createLog } from "../log.ts";
import { type Settings, SetupError } from "../settings.ts";
import { startServer } from "../start-server.ts";
import { operatorAuthorization } from "../tokens/operator.ts";

export interface OperatorClient {
  /** Rejects with the server's message unless it answers 2xx. */
  request(method: string, path: string, workspace?: string, body?: Readable): Promise<IncomingMessage>;
  call<Name extends OperationName>(workspace: string, name: Name, input: Input<Name>): Promise<Output<Name>>;
  /** The workspace asked for, or else all that have a GitHub mirror. */
  mirrors(workspace?: string): Promise<string[]>;
}

/** For commands that would otherwise make an empty database, and report that it holds nothing. */
export function requireDatabase({ databaseUrl, dataDir }: Settings): void {
  if (databaseUrl || holdsDatabase(dataDir)) return;
  throw new SetupError(
    `There is no database in ${dataDir}. Set DATABASE_URL or THREADLINE_DATA_DIR as for the server.`,
  );
}

/** Calls the embedded server that holds the data folder or, if there is none, a private one for this command. */
export async function asOperator(settings: Settings, work: (client: OperatorClient) => Promise<void>): Promise<void> {
  const own = await startServer(
    { ...settings, host: "127.0.0.1", port: 0, logLevel: "error" },
    createLog("error", process.stderr.fd),
    "command",
  ).catch((error: Error) => {
    const holder = error.cause instanceof FolderInUseError ? new DataFolder(settings.dataDir).server() : undefined;
    if (!holder) throw error;
    return { ...holder, stop: async () => {} };
  });
  try {
    await work(clientFor(own as ServerAddress));
  } finally {
    await own.stop();
  }
}

function clientFor({ url, operatorKey }: ServerAddress): OperatorClient {
  const client: OperatorClient = {
    // Not fetch, which keeps all of a streamed body in memory and gives up on an answer after five minutes.
    async request(method, path, workspace, body = Readable.from([])) {
      const headers = {
        authorization: operatorAuthorization(operatorKey, workspace),
        "content-type": "application/json",
      };
      const response = await new Promise<IncomingMessage>((resolve, reject) => {
        const fail = (error: Error): void =>
          reject(new SetupError(`The request to the server at ${url} failed: ${error.message}`));
        body.on("error", fail).pipe(request(url + path, { method, headers, agent: false }, resolve).on("error", fail));
      });
      if ((response.statusCode ?? 500) >= 300) throw new SetupError(((await json(response)) as ErrorBody).message);
      return response;
    },

    async call(workspace, name, input) {
      const { method, path, body } = callOf(operations[name], input);
      return json(await client.request(method, path, workspace, Readable.from(body ?? []))) as never;
    },

    async mirrors(workspace) {
      const all = (await json(await client.request("GET", "/operator/mirrors"))) as string[];
      if (workspace !== undefined && !all.includes(workspace))
        throw new SetupError(`The workspace "${workspace}" has no GitHub mirror.`);
      return workspace === undefined ? all : [workspace];
    },
  };
  return client;
}
