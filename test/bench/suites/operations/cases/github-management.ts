import assert from "node:assert/strict";
import { sendForText } from "../../../load/http.ts";
import { deliveryOf, WEBHOOK_SECRET as webhookSecret } from "../../../workload/github/delivery.ts";
import { type Case, caseOf } from "../case.ts";
import { untilReplayed } from "../run-replay.ts";
import { deliverMalformed, MIRROR_EVENTS, QUARANTINED } from "../workspace/mirror.ts";

const PAGE = 50;
const traits = { wholeWorkspace: true } as const;
const paged = { ...traits, variant: `first ${PAGE}` };

export const githubManagementCases: Case[] = [
  caseOf("getGitHubStatus", traits, () => ({
    input: {},
    check: ({ deliveries, tallies }) => assert.deepEqual([deliveries.applied, tallies.length], [MIRROR_EVENTS, 200]),
  })),

  caseOf("listGitHubDeliveries", paged, () => ({
    input: { limit: PAGE },
    check: ({ deliveries }) => assert.equal(deliveries.length, PAGE),
  })),

  caseOf("listGitHubQuarantine", { ...traits, variant: `first ${QUARANTINED}` }, () => ({
    input: { limit: QUARANTINED },
    check: ({ entries }) => assert.equal(entries.length, QUARANTINED),
  })),

  caseOf("listGitHubReplays", traits, () => ({
    input: {},
    check: ({ replays }) => assert.equal(replays.at(-1)?.mode, "rebuild"),
  })),

  caseOf("getGitHubReplay", traits, async ({ call }) => {
    const [latest] = (await call("listGitHubReplays", { limit: 1 })).replays;
    return { input: { id: latest?.id as string }, check: (run) => assert.deepEqual(run, latest) };
  }),

  caseOf("setGitHubConnection", traits, () => ({
    input: { webhookSecret },
    check: ({ hasWebhookSecret }) => assert.ok(hasWebhookSecret),
  })),

  caseOf("deleteGitHubConnection", traits, ({ call }) => ({
    input: {},
    check: async () => assert.equal((await call("getGitHubStatus", {})).connection.hasWebhookSecret, false),
    undo: () => call("setGitHubConnection", { webhookSecret }),
  })),

  // Only a fault leaves a delivery pending. The mirror suite times the work of applying one.
  caseOf("retryGitHubDelivery", { ...traits, variant: "already applied" }, async ({ call }) => {
    const [latest] = (await call("listGitHubDeliveries", { limit: 1 })).deliveries;
    return { input: { id: latest?.id as string }, check: ({ outcome }) => assert.equal(outcome, "duplicate") };
  }),

  caseOf("retryGitHubQuarantined", { ...traits, variant: "since redelivered" }, async ({ call, origin, round }) => {
    const deliveryId = `redelivered-${round}`;
    await deliverMalformed(origin, deliveryId);
    await sendForText(origin, deliveryOf({ deliveryId, name: "ping", payload: {} }));
    const { entries } = await call("listGitHubQuarantine", {});
    const hash = entries.find((entry) => entry.deliveryId === deliveryId)?.hash as string;
    return { input: { hash }, check: ({ outcome }) => assert.equal(outcome, "duplicate") };
  }),

  caseOf("reprojectGitHub", { ...traits, variant: "queueing a heal of pushes" }, ({ call }) => ({
    input: { prefix: "webhook.push" },
    check: async (run) => assert.equal((await untilReplayed(call, run)).rowsWritten, 0),
  })),
];
