import {
  type Caller,
  type Comment,
  PermissionPolicy,
  type Presence,
  PresencePolicy,
  type ResourceRef,
} from "@threadline/domain";
import { assertReachable } from "../access/assert-reachable.ts";
import { comments } from "../comments/tables.ts";
import type { Context } from "../ports.ts";
import { resourceKeyOf } from "../storage/keys.ts";

interface Tab extends ResourceRef {
  tabId?: string;
}

export interface SetPresence extends Tab, Omit<Presence, "subject"> {
  ttl?: number;
}

export async function setPresence(
  context: Context,
  caller: Caller,
  input: SetPresence,
): Promise<{ expiresAt: string }> {
  const { workspace, subject, role, guest, issuedAt } = caller;
  const { state, threadId, text, ttl, tabId = "" } = input;
  PresencePolicy.assertValid(input);
  const viewer = await assertReachable(context, caller, input);
  if (state !== "viewing") {
    PermissionPolicy.assertGranted(caller, "comments:write");
    PermissionPolicy.assertGrantedOnResource(viewer.role, "comments:write");
  }
  if (!context.hasPresence) return { expiresAt: context.clock.now() };

  const thread =
    threadId === undefined ? undefined : await context.read(workspace).get(comments.byKey({ id: threadId }));
  if (threadId !== undefined) PresencePolicy.assertThread(thread, input);
  const token = { role, guest, hasClaim: caller.resourcesClaim && (true as const), issuedAt };
  const entry = { subject, resourceKey: resourceKeyOf(input), tabId, state, threadId: thread?.id, text, token };
  const setAt = await context.stores.presence.update(workspace, subject, (own, now) =>
    PresencePolicy.set(own, { ...entry, setAt: now, expiresAt: PresencePolicy.expiry(now, state, ttl) }),
  );
  return { expiresAt: PresencePolicy.expiry(setAt, state, ttl) };
}

export async function clearPresence(context: Context, caller: Caller, input: Tab): Promise<void> {
  await assertReachable(context, caller, input);
  if (!context.hasPresence) return;
  const tab = { resourceKey: resourceKeyOf(input), tabId: input.tabId ?? "" };
  await context.stores.presence.update(caller.workspace, caller.subject, (own) => PresencePolicy.clear(own, tab));
}

/** A post neither waits for this nor fails with it. If it is lost, the entry still expires. */
export function endTyping(
  context: Context,
  { tenant, author, parentId, createdAt }: Comment,
  resourceKey: string,
): void {
  if (!context.hasPresence) return;
  context.stores.presence
    .update(tenant, author, (own) => PresencePolicy.afterComment(own, { resourceKey, parentId, createdAt }))
    .catch(() => {});
}
