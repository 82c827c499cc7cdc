import { isFullName, PollSchedule, ThreadlineError } from "@threadline/domain";
import type { Context } from "../../ports.ts";
import { Poll, TurnOverError } from "./poll.ts";
import type { LeasedSource, PollRun, Source } from "./polling-ports.ts";
import { runTasks, sweep } from "./repair.ts";
import { GitHubError, OutOfBudgetError, Requester } from "./requester.ts";
import { readList, readPulls, readPushes } from "./streams.ts";

/** One run over a source that this server has leased. It appends to the log, and never writes a projection. */
export async function pollSource(context: Context, leased: LeasedSource, isTurnOver: () => boolean): Promise<void> {
  const { clock } = context;
  const { repositoryId } = leased.source;
  const counts = { requests: 0, fetched: 0, new: 0, duplicate: 0, quarantined: 0 };
  const run: PollRun = {
    id: context.ids.next(),
    repositoryId,
    status: "running",
    startedAt: clock.now(),
    ...counts,
  };

  async function finish(status: PollRun["status"], change: Partial<Source>): Promise<void> {
    const source = { ...leased.source, ...change };
    source.nextPollAt = PollSchedule.nextPollAt(source);
    await context.github.sources.release(
      { ...leased, source },
      { ...run, status, error: change.lastError, finishedAt: clock.now() },
    );
  }

  try {
    const requester = await Requester.for(context, leased.workspace, "polling");
    const poll = new Poll(context, leased, run, requester, isTurnOver);
    await readRepository(poll, requester.credential);
    await readList(poll, "issues");
    await readPulls(poll);
    await readList(poll, "issueComments");
    await readList(poll, "reviewComments");
    if (leased.source.sweepAt <= run.startedAt) {
      await sweep(poll);
      leased.source.sweepAt = PollSchedule.sweepAt(clock.now(), requester.hasToken);
      await poll.commit([], { advance: (cursors) => delete cursors.sweep });
    }
    const setback = await runTasks(poll);
    await readPushes(poll);
    if (setback) throw setback;

    await finish("succeeded", {
      dueAt: PollSchedule.dueAt(clock.now(), requester.hasToken),
      retryAt: undefined,
      backfilling: false,
      failures: 0,
      lastError: undefined,
      lastPolledAt: run.startedAt,
    });
  } catch (error) {
    // Due now, so that it goes behind the sources that have been waiting.
    if (error instanceof TurnOverError)
      return finish("paused", { dueAt: clock.now(), failures: 0, lastError: undefined });
    if (error instanceof OutOfBudgetError) {
      const dueAt = run.requests > 0 ? clock.now() : leased.source.dueAt;
      return finish("paused", { dueAt, retryAt: error.until, lastError: error.message });
    }

    const isExplained = error instanceof GitHubError || error instanceof ThreadlineError;
    const failures = leased.source.failures + 1;
    const lastError = isExplained ? error.message : "Polling failed on our side. The server's log has the cause.";
    await finish("failed", { failures, retryAt: PollSchedule.retryAt(clock.now(), failures), lastError });
    if (!isExplained) throw error;
  }
}

/** Makes sure that the name is still this repository's, since names change and get reused. */
async function readRepository(poll: Poll, credential: string): Promise<void> {
  const { leased } = poll;
  if (leased.cursors.credential !== credential) {
    // An ETag belongs to one token.
    const streams = Object.entries(leased.cursors.streams).map(([name, { since }]) => [name, { since }]);
    leased.cursors = { credential, streams: Object.fromEntries(streams), sweep: leased.cursors.sweep };
  }
  const { failures, sweepAt, repositoryId } = leased.source;
  // A repository that was deleted and restored has its old ETag.
  const etag = failures > 0 || sweepAt <= poll.run.startedAt ? undefined : leased.cursors.repositoryEtag;
  let answer = await poll.get("", { etag, expected: [404] });
  if (answer.status === 304) return;
  const shown = (): { id?: number; full_name?: string } => answer.body ?? {};
  if (shown().id !== repositoryId) answer = await poll.get(`/repositories/${repositoryId}`);

  const { full_name } = shown();
  if (full_name && isFullName(full_name)) leased.source.fullName = full_name;
  await poll.commit([poll.seen("repository", answer, { repository: answer.body })], {
    advance: (cursors) => void Object.assign(cursors, { repositoryEtag: answer.etag }),
  });
}
