import { commentKey, type GitHubCommentKind, itemKey } from "@threadline/domain";
import { id, type Json, object, objects } from "./json.ts";
import { itemNumberOf } from "./read-rest.ts";

/** An object in a payload that holds text, and the keys of the rows whose deletion erases that text. */
interface Holder {
  holder: Json;
  keys: string[];
}

const TEXT_FIELDS = ["title", "body", "body_text", "body_html", "diff_hunk"];

const COMMENT_KINDS: Record<string, GitHubCommentKind> = {
  "rest.issue_comment": "issue_comment",
  "rest.review_comment": "review_comment",
  "webhook.issue_comment": "issue_comment",
  "webhook.pull_request_review_comment": "review_comment",
};

export function textsIn(type: string, payload: unknown): string[] {
  const holding = holdersIn(type, payload).filter(({ holder }) => TEXT_FIELDS.some((field) => field in holder));
  return [...new Set(holding.flatMap(({ keys }) => keys))];
}

export function scrub(type: string, payload: unknown, deleted: ReadonlySet<string>): void {
  for (const { holder, keys } of holdersIn(type, payload)) {
    if (keys.some((key) => deleted.has(key))) for (const field of TEXT_FIELDS) delete holder[field];
  }
}

/** Goes by shape, not by type, since events that are stored but not applied (such as sub_issues) quote issues too. */
function holdersIn(type: string, value: unknown): Holder[] {
  const payload = object(value) ?? {};
  const changes = object(payload.changes) ?? {};
  const holders: Holder[] = [];

  function add(thing: unknown, keys: (string | undefined)[]): string[] {
    const holder = object(thing);
    const known = keys.filter((key) => key !== undefined);
    if (holder) holders.push({ holder, keys: known });
    return known;
  }

  function addItem(item: unknown, repository: unknown): string[] {
    const [repositoryId, number] = [id(object(repository)?.id), id(object(item)?.number)];
    return add(item, [repositoryId && number ? itemKey({ repositoryId, number }) : undefined]);
  }

  const item = addItem(
    payload.issue ?? payload.pull_request ?? { number: itemNumberOf(payload.comment) },
    payload.repository,
  );
  function addComment(kind: GitHubCommentKind | undefined, comment: unknown): string[] {
    const commentId = id(object(comment)?.id);
    return add(comment, [...item, kind && commentId ? commentKey(kind, commentId) : undefined]);
  }

  const edited = [...addComment(COMMENT_KINDS[type], payload.comment), ...addComment("review", payload.review)];
  // An edit carries the earlier text of what was edited.
  add(changes, edited);
  for (const comment of objects(object(payload.thread)?.comments) ?? []) addComment("review_comment", comment);
  for (const issue of [payload.issue, changes.new_issue, changes.old_issue])
    addComment("issue_comment", object(issue)?.pinned_comment);
  for (const end of ["new", "old"]) addItem(changes[`${end}_issue`], changes[`${end}_repository`]);
  for (const name of Object.keys(payload).filter((key) => key.endsWith("_issue"))) {
    addItem(payload[name], payload[`${name}_repo`] ?? payload.repository);
  }
  return holders;
}
