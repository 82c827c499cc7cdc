import { type Context, createRegistry, feedConsumer, PROJECTIONS, webhookConsumers } from "@threadline/application";
import { createRestClient, payloadReader } from "@threadline/github";
import * as markdown from "@threadline/markdown";
import { createPersistence } from "@threadline/persistence-pg";
import type { FastifyBaseLogger } from "fastify";
import type { Pool } from "pg";
import { createHandlers } from "./operations/handlers.ts";
import { createInvoke, type Invoke } from "./operations/invoke.ts";
import { createWriteLimit } from "./operations/write-limit.ts";
import { createSecretBox } from "./secret-box.ts";
import type { Settings } from "./settings.ts";
import { StreamHub } from "./streams/stream-hub.ts";
import { timeOrderedUuid } from "./time-ordered-uuid.ts";
import { VERSION } from "./version.ts";
import { guarded } from "./webhooks/address-guard.ts";
import { createWebhookSender } from "./webhooks/webhook-sender.ts";

export interface Service {
  context: Context;
  invoke: Invoke;
  /** Every workspace that has a GitHub mirror. */
  mirrors(): Promise<string[]>;
  streams: StreamHub;
  ping(): Promise<void>;
  /** Ends the background work. */
  stop(): Promise<void>;
}

export type ServiceSettings = Pick<
  Settings,
  | "resourceTypes"
  | "writesPerMinute"
  | "cacheMegabytes"
  | "preparedStatements"
  | "encryptionKey"
  | "webhookNetworks"
  | "githubApiUrl"
> & { runsConsumers: boolean };

/** The one place where adapters meet ports. */
export async function startService(pool: Pool, settings: ServiceSettings, log: FastifyBaseLogger): Promise<Service> {
  const persistence = createPersistence(pool, {
    preparedStatements: settings.preparedStatements,
    cacheBytes: settings.cacheMegabytes * 1024 * 1024,
    log,
  });
  const { stores, cache, webhooks, github, ping } = persistence;
  const context: Context = {
    stores,
    webhooks,
    webhookSender: createWebhookSender(guarded(settings.webhookNetworks)),
    github: {
      payloads: payloadReader,
      registry: createRegistry(PROJECTIONS),
      api: createRestClient(settings.githubApiUrl, `Threadline/${VERSION}`),
      ...github.ports,
    },
    secrets: createSecretBox(settings.encryptionKey),
    clock: { now: () => new Date().toISOString() },
    ids: { next: timeOrderedUuid },
    markdown,
    resourceTypes: settings.resourceTypes,
  };

  const streams = new StreamHub(stores.changes, (err) => log.warn({ err }, "Streams could not read the log"));
  const workers = [persistence.watch((workspace) => streams.hint(workspace)), github.run(context)];
  if (settings.runsConsumers) {
    const feed = await persistence.runConsumer(feedConsumer(stores.notifications));
    workers.push(feed, persistence.runGroup(webhookConsumers(context)), persistence.runRetention());
  }

  return {
    context,
    mirrors: github.workspaces,
    invoke: createInvoke(context, createHandlers(cache), createWriteLimit(settings.writesPerMinute)),
    streams,
    ping,
    stop: async () => void (await Promise.all(workers.map((worker) => worker.stop()))),
  };
}
