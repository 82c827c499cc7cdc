import {
  type Context,
  createRegistry,
  feedConsumer,
  type MentionHandler,
  mentionConsumer,
  PROJECTIONS,
  runGitHubJobs,
  webhookConsumers,
} from "@threadline/application";
import { createRestClient, payloadReader } from "@threadline/github";
import * as markdown from "@threadline/markdown";
import type { Persistence } from "@threadline/persistence-pg";
import type { FastifyBaseLogger } from "fastify";
import { type Admit, createAdmit } from "./operations/admit.ts";
import { createInvoke, type Invoke, type TimingListener } from "./operations/invoke.ts";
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
  admit: Admit;
  invoke: Invoke;
  streams: StreamHub;
  timings: TimingListener[];
  /** Ends the background work. */
  stop(): Promise<void>;
}

export type ServiceSettings = Pick<
  Settings,
  "resourceTypes" | "writesPerMinute" | "encryptionKey" | "webhookNetworks" | "githubApiUrl"
>;

interface Surroundings {
  log: FastifyBaseLogger;
  onMention?: MentionHandler;
  runsConsumers: boolean;
}

/** The one place where adapters meet ports. */
export async function startService(
  persistence: Persistence,
  settings: ServiceSettings,
  { log, onMention, runsConsumers }: Surroundings,
): Promise<Service> {
  const { stores, webhooks, transfer, github } = persistence;
  const context: Context = {
    stores,
    webhooks,
    transfer,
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

  const admit = createAdmit(context, persistence.check);
  const streams = new StreamHub(stores.changes, admit, (err) => log.warn({ err }, "Streams could not read the log"));
  const workers = [persistence.watch((workspace) => streams.hint(workspace)), runGitHubJobs(context, log)];
  if (runsConsumers) {
    const consumers = [feedConsumer(stores), ...(onMention ? [mentionConsumer("host", onMention)] : [])];
    for (const consumer of consumers) workers.push(await persistence.runConsumer(consumer));
    workers.push(persistence.runGroup(webhookConsumers(context)), persistence.runRetention(context));
  }

  const timings: TimingListener[] = [];
  return {
    context,
    admit,
    invoke: createInvoke(context, admit, createWriteLimit(settings.writesPerMinute), timings),
    streams,
    timings,
    stop: async () => void (await Promise.all(workers.map((worker) => worker.stop()))),
  };
}
