import { callOf } from "@threadline/client";
import { type ErrorBody, type Input, type OperationName, type Output, operations } from "@threadline/contracts";
import { FolderInUseError } from "@threadline/persistence-pg";
import { DataFolder, type ServerAddress } from "../data-folder.ts";
import { createLog } from "../log.ts";
import { type Settings, SetupError } from "../settings.ts";
import { startServer } from "../start-server.ts";
import { operatorAuthorization } from "../tokens/operator.ts";

export interface OperatorClient {
  /** Rejects with the server's message unless it answers 2xx. */
  fetch(path: string, workspace?: string, init?: RequestInit): Promise<Response>;
  call<Name extends OperationName>(workspace: string, name: Name, input: Input<Name>): Promise<Output<Name>>;
  /** The workspace asked for, or else all that have a GitHub mirror. */
  mirrors(workspace?: string): Promise<string[]>;
}

/** Calls the embedded server that holds the data folder or, if there is none, a private one for this command. */
export async function asOperator(settings: Settings, work: (client: OperatorClient) => Promise<void>): Promise<void> {
  const own = await startServer({ ...settings, host: "127.0.0.1", port: 0 }, createLog("silent"), "command").catch(
    (error: Error) => {
      const holder = error.cause instanceof FolderInUseError ? new DataFolder(settings.dataDir).server() : undefined;
      if (!holder) throw error;
      return { ...holder, stop: async () => {} };
    },
  );
  try {
    await work(clientFor(own as ServerAddress));
  } finally {
    await own.stop();
  }
}

function clientFor({ url, operatorKey }: ServerAddress): OperatorClient {
  const client: OperatorClient = {
    async fetch(path, workspace, init) {
      const headers = { ...init?.headers, authorization: operatorAuthorization(operatorKey, workspace) };
      const response = await fetch(url + path, { ...init, headers }).catch(() => {
        throw new SetupError(`The server at ${url} holds the data folder, but does not answer.`);
      });
      if (!response.ok) throw new SetupError(((await response.json()) as ErrorBody).message);
      return response;
    },

    async call(workspace, name, input) {
      const { path, ...init } = callOf(operations[name], input);
      return (await client.fetch(path, workspace, init)).json() as never;
    },

    async mirrors(workspace) {
      const all = (await (await client.fetch("/operator/mirrors")).json()) as string[];
      if (workspace !== undefined && !all.includes(workspace))
        throw new SetupError(`The workspace "${workspace}" has no GitHub mirror.`);
      return workspace === undefined ? all : [workspace];
    },
  };
  return client;
}
