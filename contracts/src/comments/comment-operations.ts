import { Type } from "@sinclair/typebox";
import { LIMITS } from "@threadline/domain";
import { Fields, type Operation } from "../operation.ts";
import { NextCursor, paging } from "../paging.ts";
import { CommentableResource } from "../resources/commentable-resource.ts";
import { IdempotencyKey, Subject } from "../scalars.ts";
import { Comment } from "./comment.ts";

const id = Type.String({ description: "The comment's id." });
const body = Type.String({ description: `Markdown: 1 to ${LIMITS.bodyLength} characters once trimmed.` });
const mentions = Type.Optional(Type.Array(Subject, { description: `Who to notify: up to ${LIMITS.mentions} people.` }));

export const commentOperations = {
  listComments: {
    method: "GET",
    path: "/comments",
    summary: "List a resource's comments, oldest first",
    permission: "comments:read",
    input: Fields({ ...CommentableResource.properties, ...paging(100, 500) }),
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
      body,
      parentId: Type.Optional(Type.String({ description: "To reply: the id of the thread's top-level comment." })),
      mentions,
      idempotencyKey: Type.Optional(IdempotencyKey),
    }),
    output: Comment,
    status: 201,
    tool: {
      name: "create_comment",
      description: "Post a comment on a resource, or a reply with parentId. Threads have one level.",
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
      destructive: true,
    },
  },
} as const satisfies Record<string, Operation>;
