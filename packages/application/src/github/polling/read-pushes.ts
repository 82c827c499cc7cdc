import { timeAfter } from "@threadline/domain";
import { elementsOf } from "./pages.ts";
import type { Poll } from "./poll.ts";

export async function readPushes(poll: Poll): Promise<void> {
  let page = await poll.get("/events?per_page=100", { etag: poll.leased.cursors.streams.events?.etag });
  const { etag, pollIntervalMs } = page;
  // GitHub's poll interval is noted first, so that it is kept even if the run fails.
  poll.leased.source.floorAt = pollIntervalMs ? timeAfter(poll.context.clock.now(), pollIntervalMs) : undefined;
  if (page.status === 304) return;

  // GitHub keeps 300 events, and may slip a late one in anywhere, so all are read.
  for (;;) {
    const pushes = elementsOf(page).filter((event) => (event as { type?: string } | null)?.type === "PushEvent");
    const objects = pushes.map((event) => poll.fetched("push", page, { event }));
    await poll.commit(objects, { advance: { streams: { events: page.next ? {} : { etag } } } });
    if (!page.next) return;
    page = await poll.get(page.next);
  }
}
