import {
  assertWebUrl,
  type Caller,
  type ChangeKind,
  conflict,
  invalidField,
  LIMITS,
  notFound,
  timeAfter,
} from "@threadline/domain";
import type { PageRequest } from "../paging.ts";
import type { Context } from "../ports.ts";
import { messageId } from "./webhook-consumer.ts";
import type { Attempt, StoredWebhook, Webhook } from "./webhook-ports.ts";

const OLD_SECRET_MS = 24 * 3_600_000;

interface WebhookRef {
  id: string;
}

type WithSecret = Webhook & { secret: string };

export async function createWebhook(
  context: Context,
  { workspace }: Caller,
  { url, events }: { url: string; events: ChangeKind[] },
): Promise<WithSecret> {
  await assertTarget(context, url);
  const secret = context.webhookSender.newSecret();
  const webhook = { id: context.ids.next(), url, events, enabled: true, failures: 0, createdAt: context.clock.now() };
  const sealedSecret = context.secrets.seal(workspace, secret);
  if (!(await context.webhooks.add(workspace, { ...webhook, sealedSecret }, LIMITS.webhooks))) {
    throw conflict(`A workspace can have ${LIMITS.webhooks} webhooks. Delete one first.`);
  }
  return { ...webhook, secret };
}

export async function listWebhooks({ webhooks }: Context, caller: Caller): Promise<{ webhooks: Webhook[] }> {
  return { webhooks: (await webhooks.list(caller.workspace)).map(withoutSecrets) };
}

export async function updateWebhook(
  context: Context,
  caller: Caller,
  { id, ...update }: WebhookRef & Partial<Pick<Webhook, "url" | "events" | "enabled">>,
): Promise<Webhook> {
  const { enabled } = await findWebhook(context, caller, id);
  if (update.url !== undefined) await assertTarget(context, update.url);
  // Saying again that it is on ends any back-off, which a new URL should not have to wait out.
  await context.webhooks.update(caller.workspace, id, { ...update, enabled: update.enabled ?? (enabled || undefined) });
  return withoutSecrets(await findWebhook(context, caller, id));
}

/** The old secret goes on signing beside the new one for a day, so the receiver can change over at leisure. */
export async function rotateWebhookSecret(context: Context, caller: Caller, { id }: WebhookRef): Promise<WithSecret> {
  const webhook = await findWebhook(context, caller, id);
  const secret = context.webhookSender.newSecret();
  const expiresAt = timeAfter(context.clock.now(), OLD_SECRET_MS);
  await context.webhooks.update(caller.workspace, id, {
    sealedSecret: context.secrets.seal(caller.workspace, secret),
    previous: { sealedSecret: webhook.sealedSecret, expiresAt },
  });
  return { ...withoutSecrets(webhook), secret };
}

export async function deleteWebhook(context: Context, caller: Caller, { id }: WebhookRef): Promise<void> {
  await findWebhook(context, caller, id);
  await context.webhooks.remove(caller.workspace, id);
}

export async function listWebhookAttempts(
  context: Context,
  caller: Caller,
  query: WebhookRef & PageRequest,
): Promise<{ attempts: (Omit<Attempt, "seq"> & { messageId: string })[]; nextCursor?: string }> {
  const { id } = await findWebhook(context, caller, query.id);
  const { items, nextCursor } = await context.webhooks.listAttempts(caller.workspace, id, query);
  return { attempts: items.map(({ seq, ...attempt }) => ({ messageId: messageId(id, seq), ...attempt })), nextCursor };
}

async function findWebhook({ webhooks }: Context, caller: Caller, id: string): Promise<StoredWebhook> {
  const webhook = await webhooks.get(caller.workspace, id);
  if (!webhook) throw notFound("Webhook not found.");
  return webhook;
}

async function assertTarget({ webhookSender }: Context, url: string): Promise<void> {
  assertWebUrl("url", url);
  const refusal = await webhookSender.refusalOf(url);
  if (refusal) throw invalidField("url", `cannot be used: ${refusal}`);
}

function withoutSecrets({ id, url, events, enabled, failures, createdAt }: StoredWebhook): Webhook {
  return { id, url, events, enabled, failures, createdAt };
}
