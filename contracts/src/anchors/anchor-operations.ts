import { Type } from "@sinclair/typebox";
import { MentionedGroups } from "../access/group.ts";
import { Comment, CommentId as id, threadFilter } from "../comments/comment.ts";
import { Profiles } from "../members/member-operations.ts";
import { Fields, type Operation } from "../operation.ts";
import { NextCursor, paging } from "../paging.ts";
import { CommentableResource, LesserRole } from "../resources/commentable-resource.ts";
import { Described } from "../scalars.ts";
import { Anchor } from "./anchor.ts";

const AnchoredThread = Fields({ comment: Comment, replyCount: Type.Integer() }, { title: "AnchoredThread" });

export const anchorOperations = {
  listAnchors: {
    method: "GET",
    path: "/anchors",
    summary: "List a resource's open threads by their anchors",
    permission: "comments:read",
    input: Fields({
      ...CommentableResource.properties,
      ...threadFilter,
      status: Described(threadFilter.status, "Default: open."),
      ...paging(1_000, 2_000),
    }),
    output: Fields({
      anchors: Type.Array(Fields({ anchor: Anchor, threads: Type.Array(AnchoredThread) }), {
        description: "A page has the oldest threads first, so an anchor may come again on a later one.",
      }),
      members: Profiles,
      groups: MentionedGroups,
      role: LesserRole,
      nextCursor: NextCursor,
    }),
  },
  moveAnchor: {
    method: "PUT",
    path: "/comments/:id/anchor",
    summary: "Give a thread another anchor, as its author or an admin",
    permission: "comments:write",
    input: Fields({ id, anchor: Anchor }),
    output: Comment,
  },
  removeAnchor: {
    method: "DELETE",
    path: "/comments/:id/anchor",
    summary: "Take a thread's anchor away, as its author or an admin",
    permission: "comments:read",
    input: Fields({ id }),
    output: Comment,
  },
} as const satisfies Record<string, Operation>;
