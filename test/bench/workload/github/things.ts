import { hash } from "node:crypto";
import type { Random } from "../random.ts";
import { commentBody } from "../text.ts";
import type { Json, Shapes } from "./shapes.ts";

export const FIRST_REPOSITORY = 500_000_001;

const USERS = 2_000;
const START = Date.UTC(2024, 0, 1);

export const timeAt = (second: number) => new Date(START + second * 1000).toISOString().replace(".000", "");
export const fullNameOf = (repositoryId: number) => `acme/repo-${repositoryId - FIRST_REPOSITORY}`;

/** Makes GitHub's objects, each as it is at `second`. */
export function thingsOf(shapes: Shapes, random: Random) {
  const text = () => Array.from({ length: shapes.paragraphs }, () => commentBody(random)).join("\n\n");
  const sha = (second: number, index: number) => hash("sha1", `${second}/${index}`);
  const born = (second: number) => ({ created_at: timeAt(second), updated_at: timeAt(second) });

  /** A few people do most of the work. */
  function user(): Json {
    const rank = Math.floor(USERS ** random.fraction());
    return { ...shapes.user, id: 1_000 + rank, login: `user-${rank}`, type: "User" };
  }

  /** A repository's own record changes about once a day. */
  function repository(id: number, second: number): Json {
    const names = { id, full_name: fullNameOf(id), html_url: `https://github.com/${fullNameOf(id)}` };
    return { ...shapes.repository, ...names, ...born(0), updated_at: timeAt(second - (second % 86_400)) };
  }

  function item(shape: "issue" | "pull", repositoryId: number, number: number, second: number): Json {
    const html_url = `https://github.com/${fullNameOf(repositoryId)}/${shape === "pull" ? "pull" : "issues"}/${number}`;
    const words = { title: commentBody(random).slice(0, 50), body: text() };
    const open = { state: "open", closed_at: null, labels: [] };
    return { ...shapes[shape], number, html_url, ...words, ...open, user: user(), ...born(second) };
  }

  function comment(shape: "comment" | "reviewComment" | "review", second: number): Json {
    const id = 3_000_000_000 + second;
    const times = shape === "review" ? { state: "approved", submitted_at: timeAt(second) } : born(second);
    const url = shapes[shape].html_url && `${shapes[shape].html_url}${id}`;
    return { ...shapes[shape], id, html_url: url || undefined, body: text(), user: user(), ...times };
  }

  function push(repositoryId: number, second: number): Json {
    const commits = Array.from({ length: shapes.commits }, (_, index) => ({
      ...shapes.commit,
      id: sha(second, index),
      message: commentBody(random),
    }));
    const tips = { before: sha(second, -1), after: commits.at(-1)?.id, head_commit: commits.at(-1) };
    const pushedTo = { ...repository(repositoryId, second), pushed_at: START / 1000 + second };
    return { ref: "refs/heads/main", ...tips, commits, repository: pushedTo };
  }

  return { text, user, repository, item, comment, push };
}
