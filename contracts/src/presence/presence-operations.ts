import { type Static, Type } from "@sinclair/typebox";
import { LIMITS, PRESENCE_STATES } from "@threadline/domain";
import { Profiles } from "../members/member-operations.ts";
import { Fields, type Operation } from "../operation.ts";
import { CommentableResource } from "../resources/commentable-resource.ts";
import { OneOf, OpenSet, Subject, Text, Time } from "../scalars.ts";

const threadId = Type.Optional(Type.String({ description: "Absent means a new thread." }));
const text = Type.Optional(Text(LIMITS.presenceTextLength, { description: 'Such as "Reading the logs…".' }));
const tabId = Type.Optional(
  Text(LIMITS.tabIdLength, { description: "Any text that tells one person's tabs or processes apart." }),
);

export const Presence = Fields(
  { subject: Subject, state: OpenSet(PRESENCE_STATES), threadId, text },
  { title: "Presence" },
);

export type Presence = Static<typeof Presence>;

const WhoIsPresent = Fields({
  present: Type.Array(Presence, { description: `Up to ${LIMITS.presenceListed}. Those who work or type come first.` }),
  members: Profiles,
  total: Type.Integer({ description: "How many people are there, listed or not." }),
});

/** The data of a stream's `presence` event. */
export const StreamedPresence = Fields({ ...CommentableResource.properties, ...WhoIsPresent.properties });

export type StreamedPresence = Static<typeof StreamedPresence>;

export const presenceOperations = {
  getPresence: {
    method: "GET",
    path: "/presence",
    summary: "Say who is viewing, typing or working on a resource",
    permission: "comments:read",
    input: CommentableResource,
    output: WhoIsPresent,
  },
  setPresence: {
    method: "PUT",
    path: "/presence",
    summary: "Show what you are doing",
    permission: "comments:read",
    input: Fields({
      ...CommentableResource.properties,
      threadId,
      state: OneOf(PRESENCE_STATES),
      text,
      ttl: Type.Optional(
        Type.Integer({
          minimum: 1,
          maximum: LIMITS.presenceSeconds,
          description: "Seconds. Default: viewing 75, typing 10, working 300.",
        }),
      ),
      tabId,
    }),
    output: Fields({ expiresAt: Time }),
    tool: {
      name: "set_status",
      description: "Show progress under a thread, until your reply or ttl seconds.",
    },
  },
  clearPresence: {
    method: "DELETE",
    path: "/presence",
    summary: "Take back what one tab has shown",
    permission: "comments:read",
    input: Fields({ ...CommentableResource.properties, tabId }),
  },
} as const satisfies Record<string, Operation>;
