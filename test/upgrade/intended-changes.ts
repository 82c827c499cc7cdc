import { expect } from "vitest";
import { LAGGING } from "./cast.ts";
import type { Exchange } from "./exchange.ts";

/**
 * Where today's answers differ from a release's on purpose. Each function edits a recorded answer in place, into what
 * is expected now. A new field needs no entry. A matcher such as `expect.any(String)` can stand for a value.
 */
export const INTENDED_CHANGES: ((exchange: Exchange, index: number, all: Exchange[]) => void)[] = [
  boundReactions,
  raiseExportVersion,
  tagNewCursors,
  readAnswered,
  bringReplies,
];

function boundReactions({ request, answer }: Exchange) {
  const bound = (value: unknown) => {
    if (typeof value !== "object" || value === null) return;
    if ("emoji" in value && "subjects" in value && Array.isArray(value.subjects)) {
      const subjects = value.subjects.filter((subject, index) => index < 20 || subject === request.claims.sub);
      Object.assign(value, { count: value.subjects.length, subjects });
    } else Object.values(value).forEach(bound);
  };
  bound(answer.body);
}

function raiseExportVersion({ answer }: Exchange) {
  if (answer.body?.header) answer.body.header.version = 2;
}

/** Only that workspace gains changes on being opened, when its feed catches up. Their cursors have a random tag. */
function tagNewCursors({ request, answer }: Exchange) {
  if (request.claims.workspace === LAGGING && answer.changeCursor) answer.changeCursor = expect.any(String);
}

/** Ana's reply is among what that feed catches up with, and now reads the notification before it. */
function readAnswered({ request, answer }: Exchange) {
  if (request.claims.workspace !== LAGGING || request.claims.sub !== "ana" || !answer.body?.notifications) return;
  answer.body.notifications.find(({ preview }) => preview === "Tells those in the thread").readAt = expect.any(String);
  answer.body.unreadCount -= 1;
}

/** A `metadata` filter now brings each thread's replies, which the recorded list without the filter has. */
function bringReplies({ request, answer }: Exchange, _index: number, all: Exchange[]) {
  const [path, filter] = request.path.split("&metadata=");
  if (!filter) return;
  const whole = all.find(
    (each) => each.request.path === path && each.request.claims.workspace === request.claims.workspace,
  );
  const fitting = new Map(answer.body.comments.map((comment) => [comment.id, comment]));
  answer.body.comments = whole.answer.body.comments.flatMap(
    (comment) => fitting.get(comment.id) ?? (fitting.has(comment.parentId) ? comment : []),
  );
}
