import type { Poll } from "./poll.ts";
import type { Task } from "./polling-ports.ts";
import { probe } from "./probe.ts";
import { type Answer, GitHubError } from "./requester.ts";
import { elementsOf, LISTS, type ListName, scanOldestFirst } from "./streams.ts";

// More than this in one run is GitHub's trouble rather than one object's.
const MOST_SETBACKS = 3;

/** Reads everything, and queues a probe for what was not there. Absence alone proves nothing. */
export async function sweep(poll: Poll): Promise<void> {
  const { workspace, source } = poll.leased;
  const begun = poll.leased.cursors.sweep ?? { mark: Date.parse(poll.run.startedAt), streams: {} };
  const { mark } = begun;
  for (const name of Object.keys(LISTS) as ListName[]) {
    if (begun.streams[name]?.done) continue;
    const save: Parameters<typeof scanOldestFirst>[3] = (cursors, since) => {
      cursors.sweep = { mark, streams: { ...cursors.sweep?.streams, [name]: { since } } };
    };
    await scanOldestFirst(poll, name, begun.streams[name]?.since, save, mark);
    await poll.commit([], {
      advance: (cursors) => void Object.assign(cursors.sweep?.streams ?? {}, { [name]: { done: true } }),
    });
  }
  await poll.context.github.sources.queueUnseen(workspace, source.repositoryId, mark);
}

/** One object that GitHub cannot serve holds up no other. Its task stays, and its error is returned. */
export async function runTasks(poll: Poll): Promise<GitHubError | undefined> {
  const { workspace, source } = poll.leased;
  const setbacks: GitHubError[] = [];
  for (let tasks: Task[] = []; ; ) {
    tasks = await poll.context.github.sources.tasks(workspace, source.repositoryId, tasks.at(-1));
    if (tasks.length === 0) return setbacks[0];
    for (const task of tasks) {
      try {
        if (task.what === "reviews") await readReviews(poll, task);
        else await poll.commit([await probe(poll, task)], { done: task });
      } catch (error) {
        if (!(error instanceof GitHubError) || error.status === 401 || setbacks.push(error) > MOST_SETBACKS)
          throw error;
      }
    }
  }
}

async function readReviews(poll: Poll, task: Task): Promise<void> {
  const { number, finalFrom = 0 } = task;
  for (let target: string | undefined = `/pulls/${number}/reviews?per_page=100`; target; ) {
    const answer: Answer = await poll.get(target, { expected: [404, 410] });
    const reviews = answer.status === 200 ? elementsOf(answer) : [];
    target = answer.next;
    await poll.commit(
      reviews.map((review) => poll.seen("review", answer, { pull_request: { number }, review })),
      { done: !target && answer.date >= finalFrom ? task : undefined },
    );
  }
}
