import { type Context, createRegistry, feedConsumer, PROJECTIONS, type Stores } from "@threadline/application";
import { payloadReader } from "@threadline/github";
import * as markdown from "@threadline/markdown";
import { secondsAfterNoon } from "./fixtures.ts";

/** A context whose ids are predictable, and whose clock the test sets. */
export function contextOver(stores: Stores, clock = { now: () => secondsAfterNoon(0) }): Context {
  let ids = 0;
  const github = { payloads: payloadReader, registry: createRegistry(PROJECTIONS) };
  return {
    stores,
    clock,
    ids: { next: () => nthId(ids++) },
    markdown,
    github,
    resourceTypes: ["run", "view"],
  } as Context;
}

export function nthId(n: number) {
  return `00000000-0000-7000-8000-${String(n).padStart(12, "0")}`;
}

/** Feeds the whole log to the notification feed, as its consumer would after losing its place. */
export async function runFeed(stores: Stores, workspace: string) {
  const feed = feedConsumer(stores);
  await feed.consume(workspace, (await stores.changes.read(workspace, 0, 1000)).filter(feed.wants));
}
