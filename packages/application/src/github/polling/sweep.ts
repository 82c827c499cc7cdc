import { PollSchedule } from "@threadline/domain";
import type { Poll } from "./poll.ts";
import type { Cursors, SweepCursor } from "./polling-ports.ts";
import { LISTS, type ListName, scanOldestFirst } from "./read-list.ts";

/** Reads everything, and queues a probe for what was not there. Absence alone proves nothing. */
export async function sweep(poll: Poll): Promise<void> {
  const { context, leased } = poll;
  const { mark, streams } = leased.cursors.sweep ?? { mark: Date.parse(poll.run.startedAt), streams: {} };
  for (const name of Object.keys(LISTS) as ListName[]) {
    if (streams[name]?.done) continue;
    const reached = (cursor: SweepCursor): Partial<Cursors> => ({
      sweep: { mark, streams: { ...leased.cursors.sweep?.streams, [name]: cursor } },
    });
    await scanOldestFirst(poll, name, streams[name]?.since, (since) => reached({ since }), mark);
    await poll.commit([], { advance: reached({ done: true }) });
  }
  await context.github.sources.queueUnseen(leased.workspace, leased.source.repositoryId, mark);
  leased.source.sweepAt = PollSchedule.sweepAt(context.clock.now(), poll.requester.hasToken);
  await poll.commit([], { advance: { sweep: undefined } });
}
