import assert from "node:assert/strict";
import { until } from "../../../until.ts";
import { type Case, caseOf, type Scene } from "../case.ts";
import type { Receiver } from "../receiver.ts";

const DELIVERIES = 50;
const traits = { wholeWorkspace: true } as const;
const withHistory = new WeakMap<Receiver, string>();

export const webhookCases: Case[] = [
  caseOf("createWebhook", traits, ({ call, receiver: { url } }) => ({
    input: { url, events: ["comment.created"] },
    check: (answer) => assert.deepEqual([answer.url, answer.enabled, /^whsec_/.test(answer.secret)], [url, true, true]),
    undo: ({ id }) => call("deleteWebhook", { id }),
  })),

  caseOf("listWebhooks", traits, async (scene) => {
    const { id, undo } = await ownWebhook(scene);
    return { input: {}, check: ({ webhooks }) => assert.ok(webhooks.some((each) => each.id === id)), undo };
  }),

  caseOf("updateWebhook", traits, async (scene) => {
    const { id, undo } = await ownWebhook(scene);
    const url = `${scene.receiver.url}moved`;
    return {
      input: { id, url, enabled: false },
      check: (answer) => assert.deepEqual([answer.url, answer.enabled], [url, false]),
      undo,
    };
  }),

  caseOf("rotateWebhookSecret", traits, async (scene) => {
    const { id, secret, undo } = await ownWebhook(scene);
    return { input: { id }, check: (answer) => assert.ok(answer.secret && answer.secret !== secret), undo };
  }),

  caseOf("deleteWebhook", traits, async (scene) => {
    const { id } = await ownWebhook(scene);
    return { input: { id }, check: () => assert.rejects(scene.call("listWebhookAttempts", { id }), /answered 404/) };
  }),

  caseOf("listWebhookAttempts", { ...traits, variant: `first ${DELIVERIES}` }, async (scene) => {
    const { receiver } = scene;
    if (!withHistory.has(receiver)) withHistory.set(receiver, await webhookWithHistory(scene));
    return {
      input: { id: withHistory.get(receiver) as string, limit: DELIVERIES },
      check: ({ attempts }) =>
        assert.deepEqual(
          attempts.map(({ messageId, status }) => [messageId, status]),
          receiver.messageIds.toReversed().map((messageId) => [messageId, 204]),
        ),
    };
  }),
];

async function ownWebhook({ call, receiver }: Scene) {
  const { id, secret } = await call("createWebhook", { url: receiver.url, events: ["follow.changed"] });
  return { id, secret, undo: () => call("deleteWebhook", { id }) };
}

/** Left switched off, so that it sends nothing while other cases are timed. */
async function webhookWithHistory(scene: Scene): Promise<string> {
  const { call, resource } = scene;
  const { id } = await ownWebhook(scene);
  for (let caused = 0; caused < DELIVERIES; caused += 2) {
    await call("setFollow", { ...resource.ref, state: "muted" });
    await call("clearFollow", resource.ref);
  }
  const attempts = async () => (await call("listWebhookAttempts", { id, limit: DELIVERIES })).attempts;
  await until("the webhook had been delivered", async () => (await attempts()).length === DELIVERIES);
  await call("updateWebhook", { id, enabled: false });
  return id;
}
