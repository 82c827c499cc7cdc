import { Type } from "@sinclair/typebox";
import { MentionedGroups } from "../access/group.ts";
import { Anchor } from "../anchors/anchor.ts";
import { AttachmentIds } from "../attachments/attachment.ts";
import { Profiles } from "../members/member-operations.ts";
import { Fields, type Operation } from "../operation.ts";
import { NextCursor, paging } from "../paging.ts";
import { CommentableResource } from "../resources/commentable-resource.ts";
import { IdempotencyKey, Subject } from "../scalars.ts";
import {
  Body,
  Comment,
  FoundComment,
  CommentId as id,
  Mentions,
  Metadata,
  PostedComment,
  threadFilter,
} from "./comment.ts";

export const commentOperations = {
  listComments: {
    method: "GET",
    path: "/comments",
    summary: "List a resource's comments, oldest first",
    permission: "comments:read",
    input: Fields({
      ...CommentableResource.properties,
      ...threadFilter,
      ...paging(100, 500),
    }),
    output: Fields({ comments: Type.Array(Comment), nextCursor: NextCursor }),
    tool: {
      name: "list_comments",
      description: "Read the comments on one resource, oldest first. A reply names its thread in parentId.",
    },
  },
  createComment: {
    method: "POST",
    path: "/comments",
    summary: "Start a thread, or reply to one",
    permission: "comments:write",
    input: Fields({
      ...CommentableResource.properties,
      body: Type.Optional(Body),
      parentId: Type.Optional(Type.String({ description: "To reply: the id of the thread's top-level comment." })),
      mentions: Type.Optional(Mentions),
      anchor: Type.Optional(Anchor),
      metadata: Type.Optional(Metadata),
      attachments: Type.Optional(AttachmentIds),
      idempotencyKey: Type.Optional(IdempotencyKey),
    }),
    output: PostedComment,
    status: 201,
    tool: {
      name: "create_comment",
      description: "Post a comment on a resource, or a reply with parentId. Threads have one level.",
    },
  },
  searchComments: {
    method: "GET",
    path: "/comments/search",
    summary: "Search comments, newest first",
    permission: "comments:read",
    input: Fields({
      q: Type.Optional(
        Type.String({
          maxLength: 1_000,
          description: 'Words that must all be there. The last may be a prefix, as may upg*. "Quotes" make a phrase.',
        }),
      ),
      ...Type.Partial(CommentableResource).properties,
      author: Type.Optional(Subject),
      mentioned: Type.Optional(Subject),
      status: threadFilter.status,
      ...paging(20, 100),
    }),
    output: Fields({
      comments: Type.Array(FoundComment),
      members: Profiles,
      groups: MentionedGroups,
      nextCursor: NextCursor,
    }),
    tool: {
      name: "search_comments",
      description: "Find comments in the whole workspace by their words, author or mentioned subject, newest first.",
    },
  },
  getComment: {
    method: "GET",
    path: "/comments/:id",
    summary: "Get a comment",
    permission: "comments:read",
    input: Fields({ id }),
    output: Comment,
    tool: { name: "get_comment", description: "Read one comment by its id." },
  },
  deleteComment: {
    method: "DELETE",
    path: "/comments/:id",
    summary: "Delete a comment and its replies, as its author or an admin",
    permission: "comments:read",
    input: Fields({ id }),
    tool: {
      name: "delete_comment",
      description: "Delete a comment for good, with all replies to it. Only its author or an admin can.",
    },
  },
} as const satisfies Record<string, Operation>;
