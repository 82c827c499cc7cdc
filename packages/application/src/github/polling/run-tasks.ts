import { elementsOf } from "./pages.ts";
import type { Poll } from "./poll.ts";
import type { Task } from "./polling-ports.ts";
import { probe } from "./probe.ts";
import { type Answer, GitHubError } from "./requester.ts";

// More failures than this in one run mean that GitHub itself is in trouble, so the run ends.
const MAX_FAILURES = 3;

/** One object that GitHub cannot serve holds up no other. Its task stays, and its error is returned. */
export async function runTasks(poll: Poll): Promise<GitHubError | undefined> {
  const { workspace, source } = poll.leased;
  const failures: GitHubError[] = [];
  for (let tasks: Task[] = []; ; ) {
    tasks = await poll.context.github.sources.tasks(workspace, source.repositoryId, tasks.at(-1));
    if (tasks.length === 0) return failures[0];
    for (const task of tasks) {
      try {
        if (task.target === "reviews") await readReviews(poll, task);
        else await poll.commit([await probe(poll, task)], { done: task });
      } catch (error) {
        if (!(error instanceof GitHubError) || error.status === 401 || failures.length === MAX_FAILURES) throw error;
        failures.push(error);
      }
    }
  }
}

async function readReviews(poll: Poll, task: Task): Promise<void> {
  const { number, finalFrom = 0 } = task;
  for (let next: string | undefined = `/pulls/${number}/reviews?per_page=100`; next; ) {
    const answer: Answer = await poll.get(next, { expected: [404, 410] });
    const reviews = answer.status === 200 ? elementsOf(answer) : [];
    next = answer.next;
    await poll.commit(
      reviews.map((review) => poll.fetched("review", answer, { pull_request: { number }, review })),
      { done: !next && answer.date >= finalFrom ? task : undefined },
    );
  }
}
