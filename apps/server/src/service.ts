import {
  allOf,
  type Context,
  contextsByView,
  createContext,
  createRegistry,
  loadContent,
  type Persistence,
  PROJECTIONS,
  runGitHubJobs,
  visibleChanges,
  type Worker,
} from "@threadline/application";
import { createAppClient, createRestClient, payloadReader } from "@threadline/github";
import * as markdown from "@threadline/markdown";
import * as textSearch from "@threadline/search";
import type { FastifyBaseLogger } from "fastify";
import { createAttachmentContext } from "./attachments/attachment-context.ts";
import { createMailContext, digestSettings } from "./mail/mail-context.ts";
import { type Admit, type Admitted, createAdmit } from "./operations/admit.ts";
import { createInvoke, type Invoke, type TimingListener } from "./operations/invoke.ts";
import { createWriteLimit, type WriteLimit } from "./operations/write-limit.ts";
import { PresenceHub } from "./presence/presence-hub.ts";
import { createSecretBox } from "./secret-box.ts";
import type { PluginSettings } from "./settings-schema.ts";
import { type Callbacks, startWorkers } from "./start-workers.ts";
import { StreamHub } from "./streams/stream-hub.ts";
import { withWaiting } from "./streams/wait-for-notifications.ts";
import { timeOrderedUuid } from "./time-ordered-uuid.ts";
import { VERSION } from "./version.ts";
import { guarded } from "./webhooks/address-guard.ts";
import { createWebhookSender } from "./webhooks/webhook-sender.ts";

type OutcomeListener = (outcome: string) => void;

export interface Service {
  context: Context;
  admit: Admit;
  invoke: Invoke;
  limitWrites: WriteLimit;
  streams: StreamHub;
  timings: TimingListener[];
  /** These hear what came of each mail that is sent or received. */
  sendings: OutcomeListener[];
  receptions: OutcomeListener[];
  /** Starts the background work, which needs a database that has been migrated. */
  start(): Promise<Worker>;
}

interface Surroundings extends Callbacks {
  log: FastifyBaseLogger;
  runsConsumers: boolean;
}

/** The one place where adapters meet ports. */
export function createService(
  persistence: Persistence,
  settings: PluginSettings,
  { log, runsConsumers, ...callbacks }: Surroundings,
): Service {
  const { stores } = persistence;
  let workers = allOf([]);
  const sendings: OutcomeListener[] = [];
  const context = createContext({
    stores,
    webhookSender: createWebhookSender(guarded(settings.webhookNetworks)),
    github: {
      payloads: payloadReader,
      registry: createRegistry(PROJECTIONS),
      api: createRestClient(settings.githubApiUrl, `Threadline/${VERSION}`),
      apps: createAppClient(settings.githubApiUrl, `Threadline/${VERSION}`),
      ...persistence.github,
    },
    attachments: createAttachmentContext(settings, () => workers.wake()),
    digests: digestSettings(settings, callbacks.onUnread !== undefined),
    mail: createMailContext(settings, log, sendings),
    secrets: createSecretBox(settings.encryptionKey),
    clock: { now: () => new Date().toISOString() },
    ids: { next: timeOrderedUuid },
    markdown,
    textSearch,
    resourceTypes: settings.resourceTypes,
    changeRetentionDays: settings.changeRetentionDays,
    hasPresence: settings.presence,
  });

  const admitted: Admitted = new WeakMap();
  const admit = createAdmit(context, admitted);
  const atView = contextsByView(context);
  const presence = settings.presence
    ? new PresenceHub(context, (err) => log.warn({ err }, "Streams could not read presence"))
    : undefined;
  const streams = new StreamHub(
    stores,
    async (caller, changes) => {
      const { access } = atView(await admit(caller));
      const viewer = await access.viewerOf(caller);
      return { viewer, visible: await visibleChanges(access, viewer, changes) };
    },
    (workspace, requests) => loadContent(context, workspace, requests),
    (err) => log.warn({ err }, "Streams could not read the log"),
    presence,
  );

  async function start(): Promise<Worker> {
    if (runsConsumers) workers = await startWorkers(context, settings, callbacks, log);
    const hints = persistence.watch((workspace, topic) => {
      if (topic === "presence") return presence?.hint(workspace);
      streams.hint(workspace);
      workers.wake();
    });
    // A command needs these too, to carry out the replay or poll that it asks for.
    return allOf([hints, workers, runGitHubJobs(context, log)]);
  }

  const limitWrites = createWriteLimit(settings.writesPerMinute);
  const limits = { writes: limitWrites, presence: createWriteLimit(settings.presencePerMinute, "changes of presence") };
  const timings: TimingListener[] = [];
  return {
    context,
    admit,
    invoke: withWaiting(createInvoke(context, admit, admitted, limits, timings), streams),
    limitWrites,
    streams,
    timings,
    sendings,
    receptions: [],
    start,
  };
}
