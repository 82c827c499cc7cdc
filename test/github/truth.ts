import type { CommentView, ItemView, PushView } from "@threadline/application";
import { isLive, isShown, type Repository } from "./fake/records.ts";

// The same picture of a repository, drawn from the fake's records and from what the mirror shows.

type Call = (name: string, input: object) => Promise<Record<string, unknown>>;

const iso = (time?: number) => (time ? new Date(time).toISOString() : undefined);

export function truthOf({ items, comments, reviews, pushes }: Repository) {
  const written = [
    ...[...comments].filter(isShown).map((comment) => ({ ...comment, state: undefined })),
    ...reviews.filter(({ state }) => state !== "PENDING").map((review) => ({ ...review, kind: "review" })),
  ];
  return {
    items: items.filter(isLive).map((item) => ({
      number: item.number,
      kind: item.isPull ? "pull_request" : "issue",
      title: item.title,
      body: item.body,
      labels: item.labels,
      state: item.closedAt ? "closed" : "open",
      author: item.user?.login ?? "ghost",
      times: [item.createdAt, item.updatedAt, item.closedAt, item.mergedAt].map(iso),
      comments: written
        .filter((each) => each.item === item)
        .map(({ kind, id, user, state, body }) => [`${kind}:${id}`, user?.login ?? "ghost", state?.toLowerCase(), body])
        .sort(),
    })),
    pushes: pushes.map(({ before, after, at }) => [after, before, iso(at)]).sort(),
  };
}

export async function mirrored(call: Call, repositoryId: number) {
  const list = async (name: string, input = {}) => call(name, { repositoryId, limit: 10_000, ...input });
  const items = [];
  for (const item of (await list("listGitHubItems")).items as ItemView[]) {
    const { number, kind, title, body, labels, state } = item;
    const comments = (await list("listGitHubComments", { number })).comments as CommentView[];
    items.push({
      ...{ number, kind, title, body, labels, state },
      author: item.author?.login,
      times: [item.createdAt, item.updatedAt, item.closedAt, item.mergedAt],
      comments: comments.map(({ key, author, state, body }) => [key, author?.login, state, body]).sort(),
    });
  }
  const pushes = (await list("listGitHubPushes")).pushes as PushView[];
  return {
    items: items.sort((a, b) => a.number - b.number),
    pushes: pushes.map(({ before, after, pushedAt }) => [after, before, pushedAt]).sort(),
  };
}
