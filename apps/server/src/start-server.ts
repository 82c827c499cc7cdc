import type { AddressInfo } from "node:net";
import type { FastifyBaseLogger } from "fastify";
import { DataFolder } from "./data-folder.ts";
import { api } from "./http/api.ts";
import { createApp } from "./http/create-app.ts";
import { gracefulClose } from "./http/graceful-close.ts";
import { openDatabase } from "./open-database.ts";
import { startService } from "./service.ts";
import { type Settings, SetupError } from "./settings.ts";
import { bearerAuthenticator } from "./tokens/authenticate-bearer.ts";
import { signingSecret } from "./tokens/signing-secret.ts";

export interface RunningServer {
  url: string;
  /** Finishes the requests in hand, then closes the database. */
  stop(): Promise<void>;
}

export async function startServer(settings: Settings, log: FastifyBaseLogger): Promise<RunningServer> {
  const { jwks, host, port } = settings;
  const secret = jwks && settings.databaseUrl ? settings.secret : signingSecret(settings);
  const database = await openDatabase(settings, (err) => log.warn({ err }, "The database reported a fault"));

  const app = createApp(log, settings.corsOrigins);
  const closeApp = gracefulClose(app);
  const encryptionKey =
    settings.encryptionKey ??
    (settings.databaseUrl ? undefined : new DataFolder(settings.dataDir).secret("encryption-key"));
  const service = await startService(database.pool, { ...settings, encryptionKey }, log);
  app.register(api, { service, authenticate: bearerAuthenticator({ secret, jwks }) });

  async function stop(): Promise<void> {
    await closeApp();
    await service.stop();
    await database.close();
  }

  try {
    await app.listen({ host, port });
  } catch (error) {
    await stop();
    throw new SetupError(`Could not listen: ${(error as Error).message}. Choose another HOST or PORT.`);
  }
  return { url: urlOf(app.server.address() as AddressInfo), stop };
}

function urlOf({ address, family, port }: AddressInfo): string {
  if (address === "0.0.0.0" || address === "::") return `http://127.0.0.1:${port}`;
  return `http://${family === "IPv6" ? `[${address}]` : address}:${port}`;
}
