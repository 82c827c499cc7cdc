import type { Seen } from "./observe.ts";
import type { Poll } from "./poll.ts";
import type { Task } from "./polling-ports.ts";
import type { Answer } from "./requester.ts";
import { elementsOf, LISTS, type ListName, scanOldestFirst } from "./streams.ts";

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

export async function runTasks(poll: Poll): Promise<void> {
  const { workspace, source } = poll.leased;
  for (let tasks: Task[] = []; ; ) {
    tasks = await poll.context.github.sources.tasks(workspace, source.repositoryId, tasks.at(-1));
    if (tasks.length === 0) return;
    for (const task of tasks) {
      if (task.what === "reviews") await readReviews(poll, task);
      else await poll.commit([await probe(poll, task)], { done: task });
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

/** 410 with issues enabled is deleted, 301 to another item is transferred, and 404 is missing, which can be undone. */
async function probe(poll: Poll, { what, number }: Task): Promise<Seen> {
  const [kind = "", id] = what.split(":");
  const isItem = what === "item";
  const path = isItem ? `/issues/${number}` : `/${kind === "issue_comment" ? "issues" : "pulls"}/comments/${id}`;
  const answer = await poll.get(path, { expected: isItem ? [301, 404, 410] : [404, 410] });
  if (answer.status === 200)
    return isItem
      ? poll.seen("issue", answer, { issue: answer.body })
      : poll.seen(kind, answer, { comment: answer.body });

  const about = { issue: { number }, commentKey: isItem ? undefined : what };
  const moved = answer.location ? await follow(poll, answer.location) : undefined;
  if (moved?.new_repository.id === poll.leased.source.repositoryId)
    return poll.seen("issue", answer, { issue: moved.new_issue });
  if (moved) return poll.seen("probe", answer, { ...about, outcome: "transferred", changes: moved });
  const isDeleted = answer.status === 410 && poll.leased.cursors.hasIssues === true;
  return poll.seen("probe", answer, { ...about, outcome: isDeleted ? "deleted" : "missing" });
}

/** Gives nothing if the token cannot see where it went. */
async function follow(
  poll: Poll,
  location: string,
): Promise<{ new_issue: unknown; new_repository: { id?: number } } | undefined> {
  const expected = [403, 404, 410];
  const issue = await poll.get(location, { expected });
  const url = issue.status === 200 ? (issue.body as { repository_url?: string }).repository_url : undefined;
  const repository = url ? await poll.get(url, { expected }) : undefined;
  return repository?.status === 200
    ? { new_issue: issue.body, new_repository: repository.body as { id?: number } }
    : undefined;
}
