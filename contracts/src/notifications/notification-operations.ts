import { type Static, Type } from "@sinclair/typebox";
import { FOLLOW_STATES, NOTIFICATION_KINDS } from "@threadline/domain";
import { Member } from "../members/member-operations.ts";
import { Fields, type Operation } from "../operation.ts";
import { NextCursor, paging } from "../paging.ts";
import { CommentableResource } from "../resources/commentable-resource.ts";
import { description } from "../resources/resource-operations.ts";
import { OneOf, OpenSet, Time } from "../scalars.ts";

export const Notification = Fields(
  {
    id: Type.String(),
    kind: OpenSet(NOTIFICATION_KINDS),
    actor: Fields({ ...Member.properties, name: Type.String({ description: "Their name, or else their subject." }) }),
    preview: Type.String({ description: "Plain text, at most 140 characters." }),
    quote: Type.Optional(Type.String({ description: "The start of the thread's anchor, if that is text." })),
    link: Fields({ ...description, commentId: Type.String() }),
    threadId: Type.String({ description: "The id of the thread's top-level comment." }),
    createdAt: Time,
    readAt: Type.Optional(Time),
  },
  { title: "Notification" },
);

export type Notification = Static<typeof Notification>;

export const NotificationThread = Fields(
  {
    threadId: Notification.properties.threadId,
    unreadCount: Type.Integer(),
    latestId: Type.String({ description: "The id of the thread's newest notification." }),
    latestAt: Time,
    notification: Notification,
  },
  {
    title: "NotificationThread",
    description:
      "Its `notification` is the one to open: the oldest unread mention, or else the oldest unread, or else the newest.",
  },
);

export type NotificationThread = Static<typeof NotificationThread>;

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
      wait: Type.Optional(
        Type.Integer({ minimum: 0, maximum: 300, description: "While there are none, wait up to this many seconds." }),
      ),
      ...paging(50, 200),
    }),
    output: Fields({ notifications: Type.Array(Notification), unreadCount: Type.Integer(), nextCursor: NextCursor }),
    tool: {
      name: "list_notifications",
      description:
        "See who has mentioned you or replied to you, newest first. Pass a threadId to get_thread to read on.",
    },
    presetTool: {
      name: "wait_for_notifications",
      description: "Returns your unread notifications as soon as there is one, or none after `wait` (default 45).",
      fields: ["wait"],
      // MCP clients give up on a call after a minute.
      preset: { unread: true, wait: 45 },
    },
  },
  listNotificationThreads: {
    method: "GET",
    path: "/notifications/threads",
    summary: "List the threads in which the caller has notifications, by their newest",
    permission: "comments:read",
    input: Fields({
      unread: Type.Optional(Type.Boolean({ description: "Only those with an unread notification." })),
      ...paging(20, 200),
    }),
    output: Fields({ threads: Type.Array(NotificationThread), unreadCount: Type.Integer(), nextCursor: NextCursor }),
  },
  readNotifications: {
    method: "POST",
    path: "/notifications/read",
    repeatable: true,
    summary: "Mark notifications as read",
    permission: "comments:read",
    input: Fields({
      ids: Type.Optional(ids),
      all: Type.Optional(Type.Literal(true, { description: "Reads every one. Give true, or leave it out." })),
      threadId: Type.Optional(Type.String({ description: "Reads all of this thread's." })),
      commentIds: Type.Optional(
        Type.Array(Type.String(), { maxItems: 200, description: "Reads those about these comments." }),
      ),
      upTo: Type.Optional(
        Type.String({ description: "With `all` or `threadId`: the newest id seen. Later ones stay unread." }),
      ),
    }),
    output: Fields({ read: Type.Integer({ description: "How many were unread until now." }) }),
    tool: {
      name: "read_notifications",
      description:
        "Mark notifications as dealt with, by ids, threadId or commentIds, or with all: true. Replying in a thread does it too.",
    },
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
    input: Fields({
      ...CommentableResource.properties,
      threadId: Type.Optional(Type.String({ description: "A top-level comment's id, to get its thread's `state`." })),
    }),
    output: Fields({
      follows: Type.Array(Fields({ threadId, state })),
      state: Type.Optional(
        OneOf([...FOLLOW_STATES, "none"], {
          description: "What holds for the thread: the choice about it, or about its resource, or having taken part.",
        }),
      ),
    }),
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
