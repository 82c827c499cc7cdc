import { type Claim, itemRefOf, timeAfter } from "@threadline/domain";
import type { Seen } from "./observe.ts";
import type { Poll } from "./poll.ts";
import type { Cursors, StreamCursor, Task } from "./polling-ports.ts";
import { type Answer, GitHubError } from "./requester.ts";

// GitHub's replicas lag, so a change can appear behind ones that were made after it.
const OVERLAP_MS = 60_000;

/** The lists that take `since`. */
export const LISTS = {
  issues: { path: "/issues?state=all&", type: "issue", part: "issue" },
  issueComments: { path: "/issues/comments?", type: "issue_comment", part: "comment" },
  reviewComments: { path: "/pulls/comments?", type: "review_comment", part: "comment" },
} as const;

export type ListName = keyof typeof LISTS;

// A repository with issues switched off answers 410, which is an empty list.
const expected = [410];

export function elementsOf({ status, body }: Answer): unknown[] {
  if (status === 410) return [];
  if (Array.isArray(body)) return body;
  throw new GitHubError(status, "GitHub answered with something that is not a list. This will be tried again.");
}

function updateTimes(elements: unknown[]): number[] {
  return elements
    .map((element) => Date.parse((element as { updated_at?: string } | null)?.updated_at ?? ""))
    .filter(Boolean);
}

function seenIn(poll: Poll, name: ListName, answer: Answer): Seen[] {
  const { type, part } = LISTS[name];
  return elementsOf(answer).map((element) => poll.seen(type, answer, { [part]: element }));
}

function reachesBack(answer: Answer, since: number | undefined): boolean {
  return !answer.next || (since !== undefined && Math.min(...updateTimes(elementsOf(answer))) < since);
}

/** The newest page has one URL for ever, so a quiet list answers 304. Usually that page holds all that is new. */
export async function readList(poll: Poll, name: ListName): Promise<void> {
  const cursor = poll.leased.cursors.streams[name] ?? {};
  const newest = await poll.get(`${LISTS[name].path}sort=updated&direction=desc&per_page=100`, {
    etag: cursor.etag,
    expected,
  });
  if (newest.status !== 200) return;

  const save = (cursors: Cursors, next: StreamCursor): void => void Object.assign(cursors.streams, { [name]: next });
  const isEnough = reachesBack(newest, cursor.since);
  if (!isEnough) await scanOldestFirst(poll, name, cursor.since, (cursors, since) => save(cursors, { since }));
  await poll.commit(isEnough ? seenIn(poll, name, newest) : [], {
    advance: (cursors) => save(cursors, { since: newest.date - OVERLAP_MS, etag: newest.etag }),
  });
}

/**
 * A row that changes moves to the end of the list and pulls the rest forward, so the next page number would skip one.
 * Each request starts again from the last time seen instead.
 */
export async function scanOldestFirst(
  poll: Poll,
  name: ListName,
  from: number | undefined,
  save: (cursors: Cursors, since: number) => void,
  sweepMark?: number,
): Promise<void> {
  let settled: number | undefined;
  for (let since = from ?? 0; ; ) {
    const filter = since ? `&since=${new Date(since).toISOString().slice(0, 19)}Z` : "";
    let target = `${LISTS[name].path}sort=updated&direction=asc&per_page=100${filter}`;
    let answer = await poll.get(target, { expected });
    settled ??= answer.date - OVERLAP_MS;

    // Where more than a page shares one second, only the next page gets past it.
    const crowd: { target: string; etag?: string }[] = [];
    while (answer.next && restartAfter(answer) <= since) {
      await poll.commit(seenIn(poll, name, answer), { sweepMark });
      crowd.push({ target, etag: answer.etag });
      target = answer.next;
      answer = await poll.get(target, { expected });
    }
    // Rows only move towards the front, so reading those pages again from last to first meets any that slipped by.
    for (const page of crowd.reverse()) {
      const again = await poll.get(page.target, { etag: page.etag, expected });
      if (again.status === 200) await poll.commit(seenIn(poll, name, again), { sweepMark });
    }

    since = Math.max(since, restartAfter(answer));
    const reached = Math.min(since, settled);
    await poll.commit(seenIn(poll, name, answer), { sweepMark, advance: (cursors) => save(cursors, reached) });
    if (!answer.next) return;
  }
}

/** A second early, since the page may have ended part-way through its last second. */
function restartAfter(answer: Answer): number {
  return Math.max(0, ...updateTimes(elementsOf(answer))) - 1000;
}

/** This list takes no `since`. Newest first, a row that changes only pushes the rest back, so none is skipped. */
export async function readPulls(poll: Poll): Promise<void> {
  const { since, etag, resume } = poll.leased.cursors.streams.pulls ?? {};
  let pending = resume;
  do {
    const first = "/pulls?state=all&sort=updated&direction=desc&per_page=100";
    const answer = await (pending ? poll.get(pending.next) : poll.get(first, { etag }));
    if (answer.status === 304) return;
    const top = pending ?? { since: answer.date - OVERLAP_MS, etag: answer.etag };
    pending = answer.next && !reachesBack(answer, since) ? { ...top, next: answer.next } : undefined;
    const next = pending ? { since, resume: pending } : { since: top.since, etag: top.etag };
    await poll.commit(
      elementsOf(answer).map((pull_request) => poll.seen("pull", answer, { pull_request })),
      { advance: (cursors) => void Object.assign(cursors.streams, { pulls: next }), tasksFor: reviewTasks },
    );
  } while (pending);
  // That finished an earlier run's scan, and says nothing of what has changed since.
  if (resume) await readPulls(poll);
}

/** Reviews have no list of their own, so they are read for each pull request that has changed. */
function reviewTasks(news: Claim[]): Task[] {
  return news.flatMap((claim) =>
    claim.table === "items"
      ? { ...itemRefOf(claim.id), what: "reviews", finalFrom: (claim.fields.updatedAt ?? 0) + 1000 }
      : [],
  );
}

export async function readPushes(poll: Poll): Promise<void> {
  const first = await poll.get("/events?per_page=100", { etag: poll.leased.cursors.streams.events?.etag });
  // At once, so that it holds however the run ends.
  poll.leased.source.floorAt = first.pollIntervalMs
    ? timeAfter(poll.context.clock.now(), first.pollIntervalMs)
    : undefined;
  if (first.status === 304) return;
  // GitHub keeps 300 events, and may slip a late one in anywhere, so all are read.
  for (let answer: Answer | undefined = first; answer; answer = answer.next ? await poll.get(answer.next) : undefined) {
    const page: Answer = answer;
    const pushes = elementsOf(page).filter((event) => (event as { type?: string } | null)?.type === "PushEvent");
    await poll.commit(
      pushes.map((event) => poll.seen("push", page, { event })),
      {
        advance: (cursors) =>
          void Object.assign(cursors.streams, { events: { etag: page.next ? undefined : first.etag } }),
      },
    );
  }
}
