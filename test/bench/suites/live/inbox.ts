import assert from "node:assert/strict";
import type { Output } from "@threadline/contracts";
import { sendForText } from "../../load/http.ts";
import { percentile } from "../../percentile.ts";
import { formatNumber } from "../../report.ts";
import { tokenFor } from "../../servers/threadline.ts";
import { RESOURCE_IDS, RESOURCE_TYPE } from "../../workload/comments.ts";
import type { Finding, Scenario } from "./scenario.ts";
import { type Inbox, seedInboxes } from "./seed-inboxes.ts";

const SIZES = [100, 100_000];
const MOST_RATIO = 2;
const WARM_UP_ROUNDS = 10;
const ROUNDS = 30;

interface Access {
  title: string;
  claim?: string[];
  sees(resourceId: string): boolean;
}

const NAMED = RESOURCE_IDS.slice(0, 2);

const ACCESSES: Access[] = [
  { title: "unrestricted", sees: () => true },
  { title: "claim of a prefix", claim: [`${RESOURCE_TYPE}:*`], sees: () => true },
  {
    title: "claim of 2 resources",
    claim: NAMED.map((id) => `${RESOURCE_TYPE}:${id}`),
    sees: (id) => NAMED.includes(id),
  },
];

// Every page carries the count, so a bell asks for the shortest one.
const READS = [
  { title: "Inbox page of 50", query: "limit=50", length: 50 },
  { title: "Unread count", query: "unread=true&limit=1", length: 1 },
];

type Read = (typeof READS)[number];

export const inbox: Scenario = {
  name: "inbox",
  async run(stage) {
    const inboxes = await seedInboxes(stage.databaseUrl, SIZES);
    const { origin } = await stage.startServer({ THREADLINE_CACHE_MB: "0" });
    const findings: Finding[] = [];
    for (const access of ACCESSES) {
      for (const read of READS) findings.push(await compare(origin, inboxes, access, read));
    }
    return findings;
  },
};

/** The sizes take turns, so that a noisy moment falls on both. */
async function compare(origin: string, inboxes: Inbox[], access: Access, read: Read): Promise<Finding> {
  const readers = await Promise.all(inboxes.map((each) => readerOf(origin, each, access, read)));
  for (let round = 0; round < WARM_UP_ROUNDS + ROUNDS; round++) {
    for (const reader of readers) await reader.readOnce();
  }
  const [few = 0, many = 0] = readers.map(({ times }) => percentile(times.slice(WARM_UP_ROUNDS), 0.5));
  const times = `${formatNumber(few, 2)} ms with 100, ${formatNumber(many, 2)} ms with 100,000`;
  return {
    title: `${read.title}, ${access.title}`,
    measured: `p50 ${times}: ${formatNumber(many / few, 1)}×`,
    target: `${MOST_RATIO}×`,
    isMet: many / few <= MOST_RATIO,
  };
}

async function readerOf(origin: string, { subject, comments }: Inbox, access: Access, read: Read) {
  const headers = { authorization: `Bearer ${await tokenFor(subject, "member", access.claim)}` };
  const visible = comments.filter(({ resourceId }) => access.sees(resourceId)).map(({ id }) => id);
  const times: number[] = [];

  async function readOnce(): Promise<void> {
    const start = performance.now();
    const text = await sendForText(origin, { method: "GET", path: `/notifications?${read.query}`, headers });
    times.push(performance.now() - start);
    const { notifications, unreadCount }: Output<"listNotifications"> = JSON.parse(text);
    assert.equal(unreadCount, visible.length);
    assert.deepEqual(
      notifications.map(({ link }) => link.commentId),
      visible.slice(0, read.length),
    );
  }
  return { times, readOnce };
}
