import { Type } from "@sinclair/typebox";
import { FOLLOW_STATES } from "@threadline/domain";
import { MentionedGroups } from "../access/group.ts";
import { Comment, CommentId, threadFilter } from "../comments/comment.ts";
import { GitHubItem } from "../github/github-shapes.ts";
import { Profiles } from "../members/member-operations.ts";
import { Fields, type Operation } from "../operation.ts";
import { NextCursor, paging } from "../paging.ts";
import { CommentableResource, LesserRole } from "../resources/commentable-resource.ts";
import { IdempotencyKey, OneOf, Time } from "../scalars.ts";
import { Activity, activityFields, TimelineEntry } from "./timeline.ts";

const from = Type.Optional(OneOf(["start", "end"], { description: "Where to open without a cursor. Default: start." }));

const cursors = {
  previousCursor: Type.Optional(Type.String({ description: "Pass it as `cursor` to get the page before." })),
  nextCursor: NextCursor,
};

export const timelineOperations = {
  getTimeline: {
    method: "GET",
    path: "/timeline",
    summary: "Get a resource's threads and activities in time order, with the profiles to show them",
    permission: "comments:read",
    input: Fields({
      ...CommentableResource.properties,
      from,
      around: Type.Optional(Type.String({ description: "Open at this comment, with entries on both sides." })),
      ...threadFilter,
      ...paging(50, 100),
    }),
    output: Fields({
      entries: Type.Array(TimelineEntry),
      members: Profiles,
      groups: MentionedGroups,
      title: Type.Optional(Type.String({ description: "The resource's, if the host has set one." })),
      url: Type.Optional(Type.String({ description: "The resource's too. Relative links in comments start from it." })),
      role: LesserRole,
      readUpTo: Type.Optional(
        Type.String({ ...Time, description: "When the comment at the caller's read marker was written." }),
      ),
      githubItems: Type.Optional(
        Type.Array(GitHubItem, { description: "The item that it is, or those linked to it." }),
      ),
      transferredTo: Type.Optional(
        Type.Pick(GitHubItem, ["repositoryId", "number", "repository", "url"], { title: "GitHubTransfer" }),
      ),
      ...cursors,
    }),
    tool: {
      name: "get_timeline",
      description:
        "Read a resource's story: its threads, with their replies, and its events, in time order. " +
        'Use from: "end" for the latest, or around with a comment id for that comment in context.',
    },
  },
  getReading: {
    method: "GET",
    path: "/timeline/reading",
    summary: "Get the comments on a resource that the caller has not read, and whether they follow it",
    permission: "comments:read",
    input: CommentableResource,
    output: Fields({
      unread: Type.Array(
        Fields({
          id: Type.String(),
          threadId: Type.String({ description: "The id of the thread's top-level comment, which may be this one." }),
          createdAt: Time,
          threadCreatedAt: Time,
          isMention: Type.Optional(Type.Literal(true, { description: "The caller has an unread mention in it." })),
        }),
        { description: "Oldest first: up to 100, and then up to 100 more that are mentions." },
      ),
      hasMore: Type.Boolean({ description: "Some unread comments are left out." }),
      hasMarker: Type.Boolean({
        description: "Without a read marker, only comments with an unread notification are listed.",
      }),
      follow: Type.Optional(OneOf(FOLLOW_STATES, { description: "The caller's choice for the whole resource." })),
    }),
  },
  listReplies: {
    method: "GET",
    path: "/comments/:id/replies",
    summary: "Get a thread: its top-level comment and a page of its replies",
    permission: "comments:read",
    input: Fields({ id: CommentId, from, ...paging(50, 200) }),
    output: Fields({
      comment: Comment,
      replies: Type.Array(Comment),
      members: Profiles,
      groups: MentionedGroups,
      ...cursors,
    }),
    tool: { name: "get_thread", description: "Read one thread, by the id of its top-level comment." },
  },
  postActivity: {
    method: "POST",
    path: "/activities",
    summary: "Put an event of the host's own on a timeline",
    permission: "workspace:manage",
    input: Fields({
      ...activityFields,
      occurredAt: Type.Optional(Time),
      idempotencyKey: Type.Optional(IdempotencyKey),
    }),
    output: Activity,
    status: 201,
  },
} as const satisfies Record<string, Operation>;
