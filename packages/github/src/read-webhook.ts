import type { Reading } from "@threadline/application";
import { ClaimCollector, updateTimeOf } from "./claim-collector.ts";
import { id, type Json, object, objects, part, required, time } from "./json.ts";

type Reader = (claims: ClaimCollector, payload: Json, repositoryId: number) => void;

const pullRequest = (claims: ClaimCollector, payload: Json, repositoryId: number): string =>
  claims.item(repositoryId, part(payload, "pull_request"), "pull_request");

// New actions keep appearing, so every action's snapshot is applied. Only a few mean something more.
const READERS: Record<string, Reader> = {
  issues(claims, payload, repositoryId) {
    const key = claims.item(repositoryId, part(payload, "issue"), "issue");
    if (payload.action === "deleted") claims.deletion("items", key);

    const changes = object(payload.changes) ?? {};
    if (payload.action === "transferred") claims.transfer(key, claims.endOfTransfer(changes, "new"));
    else if (object(changes.old_issue) && object(changes.old_repository))
      claims.transfer(claims.endOfTransfer(changes, "old"), key);
  },

  issue_comment(claims, payload, repositoryId) {
    const item = claims.item(repositoryId, part(payload, "issue"), "issue");
    const key = claims.comment("issue_comment", item, part(payload, "comment"));
    if (payload.action === "deleted") claims.deletion("comments", key);
  },

  pull_request: pullRequest,

  pull_request_review(claims, payload, repositoryId) {
    // The embedded pull request can lag, but an edit surely comes after the submission.
    const submittedAt = time(object(payload.review)?.submitted_at) ?? 0;
    const editedAt =
      payload.action === "edited"
        ? Math.max(updateTimeOf(object(payload.pull_request)) ?? 0, submittedAt + 1)
        : undefined;
    claims.review(
      pullRequest(claims, payload, repositoryId),
      part(payload, "review"),
      editedAt,
      payload.action === "dismissed",
    );
  },

  pull_request_review_comment(claims, payload, repositoryId) {
    const key = claims.comment("review_comment", pullRequest(claims, payload, repositoryId), part(payload, "comment"));
    if (payload.action === "deleted") claims.deletion("comments", key);
  },

  pull_request_review_thread(claims, payload, repositoryId) {
    const item = pullRequest(claims, payload, repositoryId);
    const isResolution = payload.action === "resolved" || payload.action === "unresolved";
    for (const comment of objects(part(payload, "thread").comments) ?? []) {
      if (!id(comment.id)) continue;
      const key = claims.comment("review_comment", item, comment);
      if (isResolution && !comment.in_reply_to_id)
        claims.threadResolution(key, payload.action === "resolved", time(payload.updated_at));
    }
  },

  push: (claims, payload, repositoryId) => claims.push(repositoryId, payload, payload.sender),

  repository() {},
  ping() {},
};

export function readWebhook(event: string, payload: Json): Reading {
  const repository = object(payload.repository);
  const reader = Object.hasOwn(READERS, event) ? READERS[event] : undefined;
  if (!reader || (event === "ping" && !repository)) return { repositoryId: id(repository?.id), claims: [] };

  const at = eventTime(event, payload);
  const claims = new ClaimCollector({ read: 0, happenedAt: at, shownAt: at });
  const isDeletion = event === "repository" && payload.action === "deleted";
  const repositoryId = claims.repository(required(repository, "repository"), isDeletion);
  reader(claims, payload, repositoryId);
  claims.actor(payload.sender);
  return { repositoryId, claims: claims.claims };
}

/** A webhook has no time of its own, so it takes the latest update time of the objects that it is about. */
function eventTime(event: string, payload: Json): number | undefined {
  const repository = object(payload.repository);
  if (event === "push") return time(repository?.pushed_at);
  if (event === "repository" || event === "ping") return updateTimeOf(repository);
  let latest = 0;
  for (const thing of [payload, payload.comment, payload.review, payload.issue, payload.pull_request]) {
    latest = Math.max(latest, updateTimeOf(object(thing)) ?? 0);
  }
  return latest || undefined;
}
