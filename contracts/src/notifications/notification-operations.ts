import { type Static, Type } from "@sinclair/typebox";
import { FOLLOW_STATES, NOTIFICATION_KINDS } from "@threadline/domain";
import { Member } from "../members/member-operations.ts";
import { Fields, type Operation } from "../operation.ts";
import { NextCursor, paging } from "../paging.ts";
import { CommentableResource } from "../resources/commentable-resource.ts";
import { description } from "../resources/resource-operations.ts";
import { OneOf, Time } from "../scalars.ts";

export const Notification = Fields(
  {
    id: Type.String(),
    kind: OneOf(NOTIFICATION_KINDS),
    actor: Fields({ ...Member.properties, name: Type.String({ description: "Their name, or else their subject." }) }),
    preview: Type.String({ description: "Plain text, at most 140 characters." }),
    link: Fields({ ...description, commentId: Type.String() }),
    threadId: Type.String({ description: "The id of the thread's top-level comment." }),
    createdAt: Time,
    readAt: Type.Optional(Time),
  },
  { title: "Notification" },
);

export type Notification = Static<typeof Notification>;

const ids = Type.Array(Type.String(), { maxItems: 1_000, description: "Ids of notifications." });
const state = OneOf(FOLLOW_STATES);
const threadId = Type.Optional(
  Type.String({ description: "A top-level comment's id. Absent means the whole resource." }),
);
const target = { ...CommentableResource.properties, threadId };

export const notificationOperations = {
  listNotifications: {
    method: "GET",
    path: "/notifications",
    summary: "List the caller's notifications, newest first",
    permission: "comments:read",
    input: Fields({
      unread: Type.Optional(Type.Boolean({ description: "Only the unread ones." })),
      ...paging(50, 200),
    }),
    output: Fields({ notifications: Type.Array(Notification), unreadCount: Type.Integer(), nextCursor: NextCursor }),
    tool: {
      name: "list_notifications",
      description:
        "See who has mentioned you or replied to you, newest first. Pass a threadId to get_thread to read on.",
    },
  },
  readNotifications: {
    method: "POST",
    path: "/notifications/read",
    repeatable: true,
    summary: "Mark notifications as read",
    permission: "comments:read",
    input: Fields({
      ids: Type.Optional(ids),
      all: Type.Optional(Type.Literal(true)),
      upTo: Type.Optional(Type.String({ description: "With `all`: the newest id seen. Later ones stay unread." })),
    }),
    output: Fields({ read: Type.Integer({ description: "How many were unread until now." }) }),
    tool: { name: "read_notifications", description: "Mark notifications as dealt with, by ids or with all: true." },
  },
  unreadNotifications: {
    method: "POST",
    path: "/notifications/unread",
    repeatable: true,
    summary: "Mark notifications as unread",
    permission: "comments:read",
    input: Fields({ ids }),
    output: Fields({ unread: Type.Integer({ description: "How many were read until now." }) }),
  },
  listFollows: {
    method: "GET",
    path: "/follows",
    summary: "List what the caller has chosen to follow or mute on a resource",
    permission: "comments:read",
    input: CommentableResource,
    output: Fields({ follows: Type.Array(Fields({ threadId, state })) }),
  },
  setFollow: {
    method: "PUT",
    path: "/follows",
    summary: "Follow or mute a resource or a thread",
    permission: "comments:read",
    input: Fields({ ...target, state }),
  },
  clearFollow: {
    method: "DELETE",
    path: "/follows",
    summary: "Take back a choice to follow or mute",
    permission: "comments:read",
    input: Fields(target),
  },
} as const satisfies Record<string, Operation>;
