import assert from "node:assert/strict";
import { Agent } from "node:http";
import type { Input } from "@threadline/contracts";
import { type ChangeStream, openStream } from "../../load/change-stream.ts";
import { send } from "../../load/http.ts";
import { exchangeOf } from "../../load/operation.ts";
import { tokenFor } from "../../servers/threadline.ts";
import { RESOURCE_TYPE as resourceType } from "../../workload/comments.ts";
import { PEOPLE, RESOURCE_IDS, type Workspace } from "../pages/workspaces.ts";

const PEOPLE_PER_WORKSPACE = 10;
const AT_ONCE = 250;
const TICK_MS = 10;
const HEARTBEAT_SECONDS = 45;
const VIEWING = { state: "viewing", ttl: 75 } as const;
// One person in 50 is typing at any time. They renew that every 4 s, and stop after 12 s.
const TYPING_SHARE = 1 / 50;
const TYPING_RENEWAL_SECONDS = 4;
const TYPING_STEPS = 4;

export interface Page {
  token: string;
  resourceId: string;
  threadId?: string;
}

export interface Crowd {
  /** So far. */
  counts: { calls: number; events: number };
  leave(): Promise<void>;
}

export function pagesIn(workspaces: Workspace[]): Promise<Page[]> {
  const pages = PEOPLE.slice(0, PEOPLE_PER_WORKSPACE).flatMap((subject, index) =>
    workspaces.map(async ({ name, threads }) => {
      const resourceId = RESOURCE_IDS[index % RESOURCE_IDS.length] as string;
      const token = await tokenFor(subject, "member", undefined, name);
      return { token, resourceId, threadId: threads.get(resourceId)?.[0]?.id };
    }),
  );
  return Promise.all(pages);
}

/** Each page has a stream. With presence it also hears who is there, renews its own, and sometimes types. */
export async function openPages(origin: string, pages: Page[], hasPresence: boolean): Promise<Crowd> {
  const agent = new Agent({ keepAlive: true });
  const counts = { calls: 0, events: 0 };
  const streams: ChangeStream[] = [];
  const inFlight = new Set<Promise<unknown>>();
  const failures: unknown[] = [];

  function put({ token, resourceId }: Page, fields: Partial<Input<"setPresence">> = {}): Promise<unknown> {
    const input = { resourceType, resourceId, tabId: "tab", ...VIEWING, ...fields };
    const call: Promise<unknown> = send(origin, exchangeOf(token, "setPresence", input), agent)
      .catch((error) => failures.push(error))
      .finally(() => inFlight.delete(call));
    inFlight.add(call);
    counts.calls++;
    return call;
  }

  async function open(page: Page): Promise<void> {
    if (hasPresence) await put(page);
    const query = `resource=${resourceType}:${page.resourceId}&include=comment${hasPresence ? "&include=presence" : ""}`;
    streams.push(await openStream(`${origin}/changes/stream?${query}`, page.token, undefined, () => counts.events++));
  }

  const waiting = pages.values();
  const openers = Array.from({ length: AT_ONCE }, async () => {
    for (const page of waiting) await open(page);
  });
  await Promise.all(openers);

  const start = performance.now();
  let [heartbeats, typings] = [0, 0];
  function tick(): void {
    const due = ((performance.now() - start) / 1000) * pages.length;
    for (; heartbeats < due / HEARTBEAT_SECONDS; heartbeats++) void put(pages[heartbeats % pages.length] as Page);
    for (; typings < (due * TYPING_SHARE) / TYPING_RENEWAL_SECONDS; typings++) {
      // A short run has the same calls as a long one, because a typist's steps come in a row.
      const step = typings % TYPING_STEPS;
      const typist = Math.floor(typings / TYPING_STEPS) - (step === TYPING_STEPS - 1 ? 10 : 0);
      const page = pages.at(-1 - (Math.max(typist, 0) % pages.length)) as Page;
      void put(page, step === TYPING_STEPS - 1 ? {} : { state: "typing", threadId: page.threadId, ttl: 10 });
    }
  }
  const timer = hasPresence ? setInterval(tick, TICK_MS) : undefined;

  return {
    counts,
    async leave() {
      clearInterval(timer);
      await Promise.all(inFlight);
      agent.destroy();
      for (const stream of streams) stream.assertUnbroken();
      for (const stream of streams) stream.close();
      assert.deepEqual(failures, []);
      if (hasPresence) assert.ok(counts.events > pages.length, `Only ${counts.events} events came.`);
    },
  };
}
