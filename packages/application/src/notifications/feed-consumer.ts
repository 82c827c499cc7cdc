import {
  type Change,
  type CommentEvent,
  type NewNotification,
  NotificationPolicy,
  resourceName,
} from "@threadline/domain";
import type { ChangeConsumer } from "../changes/change-consumer.ts";
import { groupBy } from "../group-by.ts";
import { Semaphore } from "../jobs/semaphore.ts";
import type { Context } from "../ports.ts";
import { deliver } from "./deliver.ts";
import { loadSubscriptions } from "./subscriptions.ts";

const NOTIFICATIONS_PER_WRITE = 250;
// People's writes share commits with the feed's, and must not queue behind a whole backlog.
const NOTIFICATIONS_IN_FLIGHT = 1_000;
const RETRY_DELAYS_MS = [100, 1_000, 1_000, 5_000, 5_000, 30_000, 60_000, 300_000, 900_000, 3_600_000];

/** Turns mentions, replies and new threads into notifications. */
export function feedConsumer(context: Context): ChangeConsumer {
  const inFlight = new Semaphore(NOTIFICATIONS_IN_FLIGHT);
  const deliverInTurn = (workspace: string, batch: NewNotification[]): Promise<void> =>
    inFlight.run(batch.length, async () =>
      deliver(context, workspace, await forThoseWhoMaySee(context, workspace, batch)),
    );

  return {
    name: "feed",
    // Their queries are shared, so many workspaces cost little more than one.
    concurrency: 1_000,
    batchSize: 500,
    retryDelaysMs: RETRY_DELAYS_MS,
    wants: (change) => eventsIn(change).length > 0,

    async consume(workspace, changes) {
      const events = changes.flatMap(eventsIn);
      const subscriptionsTo = await loadSubscriptions(context, workspace, events);
      const due: NewNotification[] = [];
      for (const event of events) {
        for (const each of NotificationPolicy.notificationsFor(event, subscriptionsTo(event))) due.push(each);
        if (due.length < NOTIFICATIONS_PER_WRITE && event !== events.at(-1)) continue;
        while (due.length > 0) await deliverInTurn(workspace, due.splice(0, NOTIFICATIONS_PER_WRITE));
      }
    },
  };
}

function eventsIn(change: Change): CommentEvent[] {
  const isEdit = change.kind === "comment.edited";
  if (change.kind !== "comment.created" && !(isEdit && change.mentioned)) return [];
  const { seq, at, actor, resourceType, resourceId, commentId, parentId, mentioned = [] } = change;
  return [{ seq, at, actor, resourceType, resourceId, commentId, parentId, mentioned, isEdit }];
}

async function forThoseWhoMaySee(
  { access }: Context,
  workspace: string,
  due: NewNotification[],
): Promise<NewNotification[]> {
  const byResource = groupBy(due, ({ event }) => resourceName(event));
  const audiences = new Map<string, Set<string>>();
  await Promise.all(
    [...byResource].map(async ([name, group]) => {
      const recipients = [...new Set(group.map(({ recipient }) => recipient))];
      audiences.set(name, await access.whoMaySee(workspace, (group[0] as NewNotification).event, recipients));
    }),
  );
  return due.filter(({ event, recipient }) => audiences.get(resourceName(event))?.has(recipient));
}
