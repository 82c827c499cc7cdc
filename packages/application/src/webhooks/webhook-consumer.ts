import type { Change } from "@threadline/domain";
import type { ChangeConsumer, ConsumerGroup } from "../changes/change-consumer.ts";
import { changeEvent } from "../changes/change-event.ts";
import type { Context } from "../ports.ts";
import type { Outcome, StoredWebhook } from "./webhook-ports.ts";

export const WEBHOOK_CONSUMERS = "webhooks";

// About 40 hours in all.
const RETRY_DELAYS_MS = [1, 5, 30, 120, 600, 1_800, 3_600, 7_200, 14_400, 28_800, 43_200, 43_200].map((s) => s * 1000);

export function messageId(webhookId: string, seq: number): string {
  return `msg_${webhookId}_${seq}`;
}

/** One consumer for each endpoint, so that a dead one delays no other. */
export function webhookConsumers(context: Context): ConsumerGroup {
  return {
    name: WEBHOOK_CONSUMERS,
    // They wait on the network, not on the database.
    concurrency: 256,
    async member(workspace, id): Promise<ChangeConsumer | undefined> {
      const webhook = await context.webhooks.get(workspace, id);
      if (!webhook) return undefined;
      return {
        name: id,
        batchSize: 1,
        retryDelaysMs: RETRY_DELAYS_MS,
        pausesWhenOutOfRetries: true,
        wants: (change) => webhook.events.includes(change.kind),
        consume: (_workspace, [change]) => deliver(context, workspace, id, change as Change),
      };
    },
  };
}

async function deliver(context: Context, workspace: string, id: string, change: Change): Promise<void> {
  // Loaded for each event, so that switching it off or changing its URL holds at once.
  const webhook = await context.webhooks.get(workspace, id);
  if (!webhook?.enabled) throw new Error("The webhook has been switched off.");

  const at = context.clock.now();
  const outcome = await send(context, workspace, webhook, change).catch(
    (error: Error): Outcome => ({ error: error.message }),
  );
  const durationMs = Date.parse(context.clock.now()) - Date.parse(at);
  await context.webhooks.addAttempt(workspace, id, { seq: change.seq, kind: change.kind, at, durationMs, ...outcome });
  if (outcome.error) throw new Error(outcome.error);
}

async function send(context: Context, workspace: string, webhook: StoredWebhook, change: Change): Promise<Outcome> {
  const { sealedSecret, previous } = webhook;
  const secrets = [context.secrets.open(workspace, sealedSecret)];
  try {
    if (previous && previous.expiresAt > context.clock.now())
      secrets.push(context.secrets.open(workspace, previous.sealedSecret));
  } catch {
    // Rotating is the cure for a lost encryption key, so the old secret may be past opening.
  }
  return context.webhookSender.send(webhook.url, {
    id: messageId(webhook.id, change.seq),
    body: JSON.stringify({
      type: change.kind,
      timestamp: change.at,
      data: { tenant: workspace, ...changeEvent(change) },
    }),
    secrets,
  });
}
