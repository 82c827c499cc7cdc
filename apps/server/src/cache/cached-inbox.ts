import { hash } from "node:crypto";
import type { TSchema } from "@sinclair/typebox";
import {
  type Context,
  type InboxQuery,
  listNotifications,
  listNotificationThreads,
  personOf,
  type WorkspaceView,
} from "@threadline/application";
import { type Output, operations } from "@threadline/contracts";
import type { Caller, ResourceScope } from "@threadline/domain";
import { Serialized } from "../operations/serialized.ts";

type Cached<Inbox> = (
  context: Context,
  caller: Caller,
  query: InboxQuery,
  view: WorkspaceView,
) => Promise<Inbox | Serialized<Inbox>>;

const scopeKeys = new WeakMap<ResourceScope, string>();

export const cachedNotifications: Cached<Output<"listNotifications">> = cached(
  operations.listNotifications,
  listNotifications,
);

export const cachedNotificationThreads: Cached<Output<"listNotificationThreads">> = cached(
  operations.listNotificationThreads,
  listNotificationThreads,
);

/** One person may hold tokens that see different resources, so a page is cached for each kind of token. */
function cached<Inbox>(
  { path, output }: { path: string; output: TSchema & { static: Inbox } },
  list: (context: Context, caller: Caller, query: InboxQuery) => Promise<NoInfer<Inbox>>,
): Cached<Inbox> {
  return async (context, caller, query, { remember, isCaching }) => {
    if (!isCaching) return list(context, caller, query);
    // An agent's first read of a page notes what it has listed.
    const { resourcesClaim, guest, role, agent } = caller;
    const token = [resourcesClaim && keyOf(resourcesClaim), guest, role === "service", agent];
    const variant = JSON.stringify([path, query.limit, query.cursor, query.unread, token]);
    return remember("inboxes", personOf(caller.subject), variant, async () =>
      Serialized.whole<Inbox>(output, await list(context, caller, query)),
    );
  };
}

function keyOf(scope: ResourceScope): string {
  let key = scopeKeys.get(scope);
  if (!key) {
    key = hash("sha256", JSON.stringify([[...scope.names], scope.prefixes]), "base64");
    scopeKeys.set(scope, key);
  }
  return key;
}
