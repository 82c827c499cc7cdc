import { assertTopLevel, type Caller, type FollowState, type FollowTarget, type ResourceRef } from "@threadline/domain";
import { getCommentOn } from "../comments/get-comment.ts";
import { actOf, type Context } from "../ports.ts";
import { assertReachable } from "../resources/assert-reachable.ts";
import type { Follow } from "./notification-store.ts";

export async function listFollows(context: Context, caller: Caller, on: ResourceRef): Promise<{ follows: Follow[] }> {
  assertReachable(context, caller, on);
  return { follows: await context.stores.notifications.listFollows(caller.workspace, on, caller.subject) };
}

export async function setFollow(
  context: Context,
  caller: Caller,
  { state, ...target }: FollowTarget & { state?: FollowState },
): Promise<void> {
  assertReachable(context, caller, target);
  if (target.threadId !== undefined) {
    assertTopLevel(await getCommentOn(context, caller, target, target.threadId), "threadId");
  }
  await context.stores.notifications.follow(caller.workspace, target, state, actOf(context, caller));
}

export function clearFollow(context: Context, caller: Caller, target: FollowTarget): Promise<void> {
  return setFollow(context, caller, target);
}
