import { type Claim, itemRefOf } from "@threadline/domain";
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
  return !answer.next || (since !== undefined && Math.min(...updateTimes(elementsOf(answer))) < since - OVERLAP_MS);
}

/** The newest page has one URL for ever, so a quiet list answers 304. Usually that page holds all that is new. */
export async function readList(poll: Poll, name: ListName): Promise<void> {
  const cursor = poll.leased.cursors.streams[name] ?? {};
  const newest = await poll.get(`${LISTS[name].path}sort=updated&direction=desc&per_page=100`, {
    etag: cursor.etag,
    expected,
  });
  if (newest.status === 304) return;

  const save = (cursors: Cursors, next: StreamCursor): void => void Object.assign(cursors.streams, { [name]: next });
  const isEnough = reachesBack(newest, cursor.since);
  if (!isEnough) await scanOldestFirst(poll, name, cursor.since, (cursors, since) => save(cursors, { since }));
  const since = Math.max(cursor.since ?? 0, ...updateTimes(elementsOf(newest))) || undefined;
  await poll.commit(isEnough ? seenIn(poll, name, newest) : [], {
    advance: (cursors) => save(cursors, { since, etag: newest.etag }),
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
  save: (cursors: Cursors, since: number | undefined) => void,
  sweepMark?: number,
): Promise<void> {
  const pageFrom = (time: number | undefined): string =>
    `${LISTS[name].path}sort=updated&direction=asc&per_page=100${time ? `&since=${new Date(time).toISOString().slice(0, 19)}Z` : ""}`;
  let since = from && from - OVERLAP_MS;
  let target = pageFrom(since);
  // Where more than a page shares one second, only page numbers get past it. These are the rows that were paged so.
  let crowd: { since: number | undefined; times: Map<unknown, unknown>; hasShifted?: true } | undefined;

  for (let rescans = 0; ; ) {
    const answer = await poll.get(target, { expected });
    const rows = elementsOf(answer) as ({ id?: unknown; updated_at?: unknown } | null)[];
    if (crowd && rows.some((row) => crowd?.times.has(row?.id) && crowd.times.get(row?.id) !== row?.updated_at))
      crowd.hasShifted = true;
    const last = Math.max(0, ...updateTimes(rows));
    const movesOn = last - 1000 > (since ?? 0);
    if (answer.next && !movesOn) {
      crowd ??= { since, times: new Map() };
      for (const row of rows) crowd.times.set(row?.id, row?.updated_at);
    }
    // The watermark stays before a crowd until it is known that nothing in it was skipped.
    const reached = crowd ? crowd.since : last || from;
    await poll.commit(seenIn(poll, name, answer), { sweepMark, advance: (cursors) => save(cursors, reached) });

    if (answer.next && !movesOn) target = answer.next;
    else if (answer.next) [since, target] = [last - 1000, pageFrom(last - 1000)];
    else if (crowd?.hasShifted && rescans++ < 3)
      [since, target, crowd] = [crowd.since, pageFrom(crowd.since), undefined];
    else return;
  }
}

/** This list takes no `since`. Newest first, a row that changes only pushes the rest back, so none is skipped. */
export async function readPulls(poll: Poll): Promise<void> {
  const { since, etag, resume } = poll.leased.cursors.streams.pulls ?? {};
  let pending = resume;
  do {
    const first = "/pulls?state=all&sort=updated&direction=desc&per_page=100";
    const answer = await (pending ? poll.get(pending.next) : poll.get(first, { etag }));
    if (answer.status === 304) return;
    const pulls = elementsOf(answer);
    const top = pending ?? { since: Math.max(since ?? 0, ...updateTimes(pulls)) || undefined, etag: answer.etag };
    pending = answer.next && !reachesBack(answer, since) ? { ...top, next: answer.next } : undefined;
    const next = pending ? { since, resume: pending } : { since: top.since, etag: top.etag };
    await poll.commit(
      pulls.map((pull_request) => poll.seen("pull", answer, { pull_request })),
      { advance: (cursors) => void Object.assign(cursors.streams, { pulls: next }), tasksFor: reviewTasks },
    );
  } while (pending);
}

/** Reviews have no list of their own, so they are read for each pull request that has changed. */
function reviewTasks(news: Claim[]): Task[] {
  return news.flatMap((claim) =>
    claim.table === "items"
      ? { ...itemRefOf(claim.id), what: "reviews", finalFrom: (claim.fields.updatedAt ?? 0) + 1000 }
      : [],
  );
}

/** Returns how long GitHub wants us to wait before asking again. */
export async function readPushes(poll: Poll): Promise<number | undefined> {
  const first = await poll.get("/events?per_page=100", { etag: poll.leased.cursors.streams.events?.etag });
  if (first.status === 304) return first.pollIntervalMs;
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
  return first.pollIntervalMs;
}
