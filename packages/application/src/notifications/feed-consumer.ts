import {
  type Change,
  type CommentEvent,
  type FollowTarget,
  type NewNotification,
  NotificationPolicy,
  resourceName,
  StandingPolicy,
} from "@threadline/domain";
import type { ChangeConsumer } from "../changes/change-consumer.ts";
import type { Stores } from "../ports.ts";

const FAN_OUT_AT_ONCE = 2_000;
const RETRY_DELAYS_MS = [100, 1_000, 1_000, 5_000, 5_000, 30_000, 60_000, 300_000, 900_000, 3_600_000];

/** Turns mentions, replies and new threads into notifications. */
export function feedConsumer({ notifications: store, lifecycle }: Stores): ChangeConsumer {
  return {
    name: "feed",
    batchSize: 500,
    retryDelaysMs: RETRY_DELAYS_MS,
    wants: (change) => change.kind === "comment.created" || change.mentioned !== undefined,

    async consume(workspace, changes) {
      const events = changes.map(commentEvent);
      const targets = new Map<string, FollowTarget>();
      for (const { resourceType, resourceId, parentId } of events) {
        targets.set(resourceName({ resourceType, resourceId }), { resourceType, resourceId });
        if (parentId) targets.set(parentId, { resourceType, resourceId, threadId: parentId });
      }
      const [found, { barOf }] = await Promise.all([
        store.tiesTo(workspace, [...targets.values()]),
        lifecycle.standing(workspace),
      ]);
      const ties = new Map([...targets.keys()].map((key, index) => [key, found[index]]));

      let notifications: NewNotification[] = [];
      for (const event of events) {
        const resource = ties.get(resourceName(event)) ?? [];
        const thread = ties.get(event.parentId ?? "") ?? [];
        for (const each of NotificationPolicy.notificationsFor(event, { resource, thread })) {
          if (StandingPolicy.mayNotify(barOf(each.recipient), event.at)) notifications.push(each);
        }
        if (notifications.length >= FAN_OUT_AT_ONCE || (notifications.length > 0 && event === events.at(-1))) {
          await store.deliver(workspace, notifications);
          notifications = [];
        }
      }
    },
  };
}

// The changes that it wants always name an actor, a resource and a comment.
function commentEvent(change: Change): CommentEvent {
  const {
    seq,
    at,
    kind,
    actor,
    resourceType,
    resourceId,
    commentId,
    parentId,
    mentioned = [],
  } = change as Required<Change>;
  return {
    seq,
    at,
    actor,
    resourceType,
    resourceId,
    commentId,
    parentId,
    mentioned,
    isEdit: kind === "comment.edited",
  };
}
