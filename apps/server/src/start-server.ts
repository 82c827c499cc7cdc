import { randomBytes } from "node:crypto";
import type { AddressInfo } from "node:net";
import type { FastifyBaseLogger } from "fastify";
import { DataFolder } from "./data-folder.ts";
import { createApp } from "./http/create-app.ts";
import { gracefulClose } from "./http/graceful-close.ts";
import { openDatabase } from "./open-database.ts";
import { threadline } from "./plugin.ts";
import { type Settings, SetupError } from "./settings.ts";
import { signingSecret } from "./tokens/signing-secret.ts";

export interface RunningServer {
  url: string;
  operatorKey?: string;
  /** Finishes the requests in hand, then closes the database. */
  stop(): Promise<void>;
}

/** A server that is started for one command sends no notifications or webhooks. The long-running servers do that. */
export async function startServer(
  settings: Settings,
  log: FastifyBaseLogger,
  purpose: "serve" | "command" = "serve",
): Promise<RunningServer> {
  // Fastify would fix the routes' log level at `logLevel`, and they would no longer follow the logger's.
  const { host, port, databaseUrl, dataDir, logLevel: _, ...pluginSettings } = settings;
  const secret = purpose === "command" || (settings.jwks && databaseUrl) ? settings.secret : signingSecret(settings);
  const folder = databaseUrl ? undefined : new DataFolder(dataDir);
  const operatorKey = folder || purpose === "command" ? randomBytes(32).toString("base64url") : undefined;
  const encryptionKey = settings.encryptionKey ?? folder?.secret("encryption-key");

  const database = await openDatabase(settings, (err) => log.warn({ err }, "The database reported a fault"));
  const app = createApp(log, settings.corsOrigins);
  const closeApp = gracefulClose(app);

  const operator = operatorKey ? { key: operatorKey, isOnlyCaller: purpose === "command" } : undefined;
  app.register(threadline, { ...pluginSettings, secret, encryptionKey, pool: database.pool, operator });

  async function stop(): Promise<void> {
    await closeApp();
    await database.close();
  }

  await app.ready();
  try {
    await app.listen({ host, port });
  } catch (error) {
    await stop();
    throw new SetupError(`Could not listen: ${(error as Error).message}. Choose another HOST or PORT.`);
  }
  const url = urlOf(app.server.address() as AddressInfo);
  if (operatorKey) folder?.announceServer({ url, operatorKey });
  return { url, operatorKey, stop };
}

function urlOf({ address, family, port }: AddressInfo): string {
  if (address === "0.0.0.0" || address === "::") return `http://127.0.0.1:${port}`;
  return `http://${family === "IPv6" ? `[${address}]` : address}:${port}`;
}
