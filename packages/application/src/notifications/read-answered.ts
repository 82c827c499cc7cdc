import type { Change } from "@threadline/domain";
import type { ChangeConsumer } from "../changes/change-consumer.ts";
import type { Context } from "../ports.ts";
import { slicesOf } from "../slices.ts";
import type { Answer } from "./notification-store.ts";
import { isUnread, readWhere, setRead } from "./set-read.ts";
import { notifications } from "./tables.ts";

// An answer to more notifications than this gets a write of its own.
const MAX_BY_KEY = 50;
const NOTIFICATIONS_PER_WRITE = 250;

/** Adds to the feed that a reply reads its author's notifications in its thread. Those are all made by then. */
export function withAnswersRead(context: Context, feed: ChangeConsumer): ChangeConsumer {
  return {
    ...feed,
    async consume(workspace, changes, shouldStop) {
      await feed.consume(workspace, changes, shouldStop);
      await readAnswered(context, workspace, lastAnswersIn(changes));
    },
  };
}

function lastAnswersIn(changes: Change[]): Answer[] {
  const answers = new Map<string, Answer>();
  for (const change of changes) {
    if (change.kind !== "comment.created" || !change.parentId || change.isAway) continue;
    const { actor: recipient, parentId: threadId, seq, listedUpTo: upToId = Number.MAX_SAFE_INTEGER } = change;
    answers.set(threadId + recipient, { recipient, threadId, seq, upToId });
  }
  return [...answers.values()];
}

async function readAnswered(context: Context, workspace: string, answers: Answer[]): Promise<void> {
  const store = context.stores.notifications;
  const found = await Promise.all(
    answers.map(async (answer) => ({ ...answer, ids: await store.answeredIds(workspace, answer, MAX_BY_KEY + 1) })),
  );
  const keys = found
    .filter(({ ids }) => ids.length <= MAX_BY_KEY)
    .flatMap(({ recipient, ids }) => ids.map((commentId) => ({ commentId, recipient })));
  for await (const slice of slicesOf(keys, NOTIFICATIONS_PER_WRITE)) {
    await context.write({ workspace }, { rows: slice.map(notifications.byKey) }, ({ rows }, tx) =>
      setRead(tx, rows.filter(isUnread), true),
    );
  }
  for (const { recipient, threadId, seq, upToId } of found.filter(({ ids }) => ids.length > MAX_BY_KEY)) {
    await context.write({ workspace }, {}, (_found, tx) =>
      readWhere(tx, recipient, { threadId, eventSeq: { atMost: seq }, id: { atMost: upToId } }),
    );
  }
}
