import { elementsOf } from "./pages.ts";
import type { Poll } from "./poll.ts";
import type { Task } from "./polling-ports.ts";
import { probe } from "./probe.ts";
import { type Answer, GitHubError } from "./requester.ts";

// More than this in one run is GitHub's trouble rather than one object's.
const MOST_SETBACKS = 3;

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
        if (!(error instanceof GitHubError) || error.status === 401 || setbacks.length === MOST_SETBACKS) throw error;
        setbacks.push(error);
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
