import { createRequire } from "node:module";

export type Json = Record<string, unknown>;

/** The parts of a payload that the mirror does not read, which give it its size. */
export type Shapes = Record<
  "user" | "repository" | "issue" | "pull" | "comment" | "review" | "reviewComment" | "commit",
  Json
> & { paragraphs: number; commits: number };

const examples: { name: string; examples: Json[] }[] = createRequire(import.meta.url)("@octokit/webhooks-examples");

/** Finds the shortest example of at least `bytes`. */
function example(event: string, part: string, bytes = 0): Json {
  const lengthOf = (value: unknown) => JSON.stringify(value ?? null).length;
  const parts = examples.filter(({ name }) => name === event).flatMap((each) => each.examples.map((one) => one[part]));
  return parts.filter((each) => each && lengthOf(each) >= bytes).sort((a, b) => lengthOf(a) - lengthOf(b))[0] as Json;
}

/** From GitHub's own examples, for payloads of 10 to 30 kB. */
export const REAL: Shapes = {
  user: example("issues", "sender", 900),
  repository: example("issues", "repository", 5_000),
  issue: example("issues", "issue", 4_000),
  pull: example("pull_request", "pull_request"),
  comment: example("issue_comment", "comment"),
  review: example("pull_request_review", "review"),
  reviewComment: example("pull_request_review_comment", "comment"),
  commit: example("push", "head_commit"),
  paragraphs: 3,
  commits: 6,
};

const bare = { user: {}, repository: {}, issue: {}, pull: {}, comment: {}, review: {}, reviewComment: {}, commit: {} };

/** Only what the mirror reads. */
export const SMALL: Shapes = { ...bare, paragraphs: 1, commits: 1 };
