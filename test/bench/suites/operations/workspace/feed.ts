import { feedConsumer, type NotificationStore } from "@threadline/application";
import type { NewNotification } from "@threadline/domain";
import type { Persistence } from "@threadline/persistence-pg";
import { RESOURCE_TYPE, WORKSPACE } from "../../../workload/comments.ts";
import { followerOf, SIZES } from "./workspace.ts";

/** Runs the feed beside the seeding, with one follower of each measured resource. */
export async function startFeed({ stores, runConsumer }: Persistence, longThreadId: () => string | undefined) {
  // The long thread's 5,000 replies would each notify up to 1,000 people: four times as many rows as the comments.
  const isKept = ({ kind, recipient, event }: NewNotification) =>
    kind !== "comment_reply" || event.parentId !== longThreadId() || recipient === followerOf("large");
  const deliver: NotificationStore["deliver"] = (workspace, notifications) =>
    stores.notifications.deliver(workspace, notifications.filter(isKept));

  const feed = await runConsumer(feedConsumer({ ...stores, notifications: { ...stores.notifications, deliver } }));
  for (const size of SIZES) {
    const act = { actor: followerOf(size), at: new Date(0).toISOString() };
    await stores.notifications.follow(WORKSPACE, { resourceType: RESOURCE_TYPE, resourceId: size }, "following", act);
  }
  return feed;
}
