import { type Claim, commentKey, type GitHubCommentKind, itemKey, pushKey, type Stamp } from "@threadline/domain";
import {
  body,
  flag,
  id,
  integer,
  type Json,
  nullable,
  object,
  objects,
  part,
  required,
  text,
  time,
  url,
} from "./json.ts";

const SHA = /^([0-9a-f]{40}|[0-9a-f]{64})$/;

export function updateTimeOf(thing: Json | undefined): number | undefined {
  return time(thing?.updated_at) ?? time(thing?.created_at) ?? time(thing?.submitted_at);
}

export interface Clocks {
  /** It is 0 for a webhook, and otherwise the REST read's place in the log. */
  read: number;
  /** When what the payload shows took place. */
  happenedAt: number | undefined;
  /** When its logins were current. Actors have no clock of their own. */
  shownAt: number | undefined;
}

/** Turns GitHub's objects into claims, for webhooks and REST alike. Without a timestamp, an object claims nothing. */
export class ClaimCollector {
  readonly claims: Claim[] = [];
  readonly #clocks: Clocks;
  readonly #actors = new Set<number>();

  constructor(clocks: Clocks) {
    this.#clocks = clocks;
  }

  repository(repository: Json, removedFromGitHub = false): number {
    const repositoryId = required(id(repository.id), "repository.id");
    const updatedAt = updateTimeOf(repository);
    const seenAt = this.#clocks.happenedAt ?? updatedAt;
    const fullName = text(repository.full_name);
    this.#claim("repositories", String(repositoryId), updatedAt, {
      fullName,
      path: fullName?.toLowerCase(),
      url: url(repository.html_url),
      description: nullable(text, repository.description),
      private: flag(repository.private),
      archived: flag(repository.archived),
      defaultBranch: text(repository.default_branch),
      language: nullable(text, repository.language),
      stars: integer(repository.stargazers_count),
      updatedAt,
      removedFromGitHub,
      firstSeenAt: seenAt,
      lastSeenAt: seenAt,
    });
    return repositoryId;
  }

  /** For a payload that shows something happening in a repository, and nothing of the repository itself. */
  activityIn(repositoryId: number): void {
    const { happenedAt } = this.#clocks;
    if (happenedAt === undefined) return;
    const fields = { firstSeenAt: happenedAt, lastSeenAt: happenedAt };
    this.claims.push({ table: "repositories", id: String(repositoryId), fields });
  }

  /** Returns its id, or null for a deleted user. */
  actor(value: unknown): number | null | undefined {
    const user = object(value);
    const actorId = value === null ? null : id(user?.id);
    if (!user || !actorId || this.#actors.has(actorId)) return actorId;
    this.#actors.add(actorId);
    const { happenedAt, shownAt } = this.#clocks;
    this.#claim("actors", String(actorId), shownAt, {
      login: text(user.login),
      type: text(user.type),
      avatarUrl: url(user.avatar_url),
      url: url(user.html_url),
      firstSeenAt: happenedAt,
      lastSeenAt: happenedAt,
    });
    return actorId;
  }

  /** Takes an issue's shape or a pull request's, and returns the item's key. */
  item(repositoryId: number, item: Json, shape: "issue" | "pull_request"): string {
    const key = itemKey({ repositoryId, number: required(id(item.number), `${shape}.number`) });
    const pull = shape === "pull_request" ? item : object(item.pull_request);
    const mergedAt = time(pull?.merged_at);
    const merged = mergedAt ? true : flag(pull?.merged);
    const updatedAt = updateTimeOf(item);
    this.#claim("items", key, updatedAt, {
      isPullRequest: pull !== undefined,
      title: text(item.title),
      body: body(item.body),
      state: merged ? "closed" : text(item.state),
      stateReason: nullable(text, item.state_reason),
      closedAt: nullable(time, item.closed_at),
      locked: flag(item.locked),
      labels: objects(item.labels)
        ?.map((label) => text(label.name))
        .filter((name) => name !== undefined)
        .sort(),
      assigneeIds: objects(item.assignees ?? (item.assignees === null ? [] : undefined))
        ?.map((user) => this.actor(user))
        .filter((actorId) => typeof actorId === "number")
        .sort((a, b) => a - b),
      authorId: this.actor(item.user),
      draft: pull && flag(item.draft),
      merged,
      mergedAt,
      headRef: text(object(item.head)?.ref),
      baseRef: text(object(item.base)?.ref),
      url: url(item.html_url),
      createdAt: time(item.created_at),
      updatedAt,
    });
    return key;
  }

  comment(kind: Exclude<GitHubCommentKind, "review">, item: string, comment: Json): string {
    const key = commentKey(kind, required(id(comment.id), "comment.id"));
    const updatedAt = updateTimeOf(comment);
    this.#claim("comments", key, updatedAt, {
      kind,
      item,
      body: body(comment.body),
      authorId: this.actor(comment.user),
      url: url(comment.html_url),
      reviewId: nullable(id, comment.pull_request_review_id),
      inReplyToId: nullable(id, comment.in_reply_to_id),
      path: text(comment.path),
      line: nullable(integer, comment.line),
      createdAt: time(comment.created_at),
      updatedAt,
    });
    return key;
  }

  /** `submitted_at` stays fixed through edits, so a review without `updated_at` borrows `nearestTime`. */
  review(item: string, review: Json, nearestTime: number | undefined, dismissed = false): void {
    const key = commentKey("review", required(id(review.id), "review.id"));
    const state = text(review.state)?.toLowerCase();
    const createdAt = time(review.submitted_at);
    if (state === "pending" || !createdAt) return;
    this.#claim("comments", key, time(review.updated_at) ?? nearestTime ?? createdAt, {
      kind: "review",
      item,
      body: body(review.body),
      authorId: this.actor(review.user),
      url: url(review.html_url),
      reviewState: state,
      dismissed: dismissed || state === "dismissed" || undefined,
      createdAt,
    });
  }

  threadResolution(rootKey: string, resolved: boolean, at: number | undefined): void {
    this.#claim("comments", rootKey, at, { resolved });
  }

  push(repositoryId: number, push: Json, actor: unknown): void {
    const sha = (value: unknown): string | undefined =>
      typeof value === "string" && SHA.test(value) ? value : undefined;
    const ref = text(push.ref);
    const fields = {
      repositoryId,
      ref: required(ref && ref.length <= 400 ? ref : undefined, "ref"),
      before: required(sha(push.before), "before"),
      after: required(sha(push.after ?? push.head), "after"),
      pushedAt: this.#clocks.happenedAt,
      actorId: this.actor(actor),
      forced: flag(push.forced),
      commits: objects(push.commits)?.length,
      headMessage: text(object(push.head_commit)?.message),
    };
    this.#claim("pushes", pushKey(fields), this.#clocks.happenedAt, fields);
  }

  /** A deletion needs no timestamp, and holds even for a row that was never seen. */
  deletion(table: "items" | "comments", key: string): void {
    this.claims.push({ table, id: key, fields: { deleted: true } });
  }

  /** Takes the `changes` of a transfer, and returns the key of the item at that end. */
  endOfTransfer(changes: Json, end: "new" | "old"): string {
    return this.item(this.repository(part(changes, `${end}_repository`)), part(changes, `${end}_issue`), "issue");
  }

  transfer(from: string, to: string): void {
    if (from === to) return;
    this.claims.push(
      { table: "items", id: from, fields: { transferredTo: to } },
      { table: "items", id: to, fields: { transferredFrom: [from] } },
    );
  }

  #claim<Table extends Claim["table"]>(
    table: Table,
    key: string,
    at: number | undefined,
    fields: Extract<Claim, { table: Table }>["fields"],
  ): void {
    if (at === undefined) return;
    const stamp: Stamp = [at, this.#clocks.read];
    this.claims.push({ table, id: key, stamp, fields } as Claim);
  }
}
