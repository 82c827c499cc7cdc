import { type Claim, itemRefOf } from "@threadline/domain";
import { elementsOf, reachesBack, settledBefore } from "./pages.ts";
import type { Poll } from "./poll.ts";
import type { Task } from "./polling-ports.ts";

/** This list takes no `since`. Newest first, a row that changes only pushes the rest back, so none is skipped. */
export async function readPulls(poll: Poll): Promise<void> {
  const { since, etag, resume } = poll.leased.cursors.streams.pulls ?? {};
  let pending = resume;
  do {
    const first = "/pulls?state=all&sort=updated&direction=desc&per_page=100";
    const answer = await (pending ? poll.get(pending.next) : poll.get(first, { etag }));
    if (answer.status === 304) return;
    const top = pending ?? { since: settledBefore(answer), etag: answer.etag };
    pending = answer.next && !reachesBack(answer, since) ? { ...top, next: answer.next } : undefined;
    const next = pending ? { since, resume: pending } : { since: top.since, etag: top.etag };
    await poll.commit(
      elementsOf(answer).map((pull_request) => poll.fetched("pull", answer, { pull_request })),
      { advance: { streams: { pulls: next } }, tasksFor: reviewTasks },
    );
  } while (pending);
  // That finished an earlier run's scan, and says nothing of what has changed since.
  if (resume) await readPulls(poll);
}

/** Reviews have no list of their own, so they are read for each pull request that has changed. */
function reviewTasks(changed: Claim[]): Task[] {
  return changed.flatMap((claim) =>
    claim.table === "items"
      ? { ...itemRefOf(claim.id), target: "reviews", finalFrom: (claim.fields.updatedAt ?? 0) + 1000 }
      : [],
  );
}
