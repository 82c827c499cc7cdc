import { Type } from "@sinclair/typebox";
import { AttachmentIds } from "../attachments/attachment.ts";
import { Member } from "../members/member-operations.ts";
import { Fields, type Operation } from "../operation.ts";
import { NextCursor, paging } from "../paging.ts";
import { Described, Subject, Time } from "../scalars.ts";
import { Body, Comment, CommentId as id, Mentions, PostedComment } from "./comment.ts";

const Revision = Fields({ version: Type.Integer(), body: Type.String(), createdAt: Time }, { title: "Revision" });

const reaction = Fields({ id, emoji: Type.String({ maxLength: 32, description: "One emoji, such as 👍." }) });

/** What a team does to a comment once it is posted: edit, resolve and react. */
export const teamworkOperations = {
  editComment: {
    method: "PATCH",
    path: "/comments/:id",
    summary: "Edit a comment, as its author",
    permission: "comments:write",
    input: Fields({
      id,
      body: Body,
      mentions: Type.Optional(Mentions),
      attachments: Type.Optional(Described(AttachmentIds, "All of its files from now on. Left out, they stay.")),
      version: Type.Optional(
        Type.Integer({ minimum: 1, description: "Refuse the edit unless it is at this version." }),
      ),
    }),
    output: PostedComment,
    tool: {
      name: "edit_comment",
      description: "Replace the text of your own comment. The old text stays in its history.",
    },
  },
  listRevisions: {
    method: "GET",
    path: "/comments/:id/revisions",
    summary: "List a comment's earlier texts, oldest first",
    permission: "comments:read",
    input: Fields({ id, ...paging(50, 200) }),
    output: Fields({ revisions: Type.Array(Revision), nextCursor: NextCursor }),
  },
  purgeRevisions: {
    method: "DELETE",
    path: "/comments/:id/revisions",
    summary: "Delete a comment's earlier texts, as its author or an admin",
    permission: "comments:read",
    input: Fields({ id }),
  },
  resolveThread: {
    method: "PUT",
    path: "/comments/:id/resolution",
    summary: "Resolve a thread",
    permission: "comments:write",
    input: Fields({ id }),
    output: Comment,
    tool: { name: "resolve_thread", description: "Mark a thread as settled, by the id of its top-level comment." },
  },
  reopenThread: {
    method: "DELETE",
    path: "/comments/:id/resolution",
    summary: "Reopen a thread",
    permission: "comments:write",
    input: Fields({ id }),
    output: Comment,
    tool: { name: "reopen_thread", description: "Open a resolved thread again, by the id of its top-level comment." },
  },
  listReactions: {
    method: "GET",
    path: "/comments/:id/reactions/:emoji",
    summary: "List everybody who gave a comment an emoji, earliest first",
    permission: "comments:read",
    input: Fields({ ...reaction.properties, ...paging(100, 1_000) }),
    output: Fields({ subjects: Type.Array(Subject), members: Type.Array(Member), nextCursor: NextCursor }),
  },
  addReaction: {
    method: "PUT",
    path: "/comments/:id/reactions/:emoji",
    summary: "React to a comment",
    permission: "comments:write",
    input: reaction,
    output: Comment,
    tool: { name: "add_reaction", description: "React to a comment with one emoji. It notifies nobody." },
  },
  removeReaction: {
    method: "DELETE",
    path: "/comments/:id/reactions/:emoji",
    summary: "Take a reaction back",
    permission: "comments:write",
    input: reaction,
    output: Comment,
    tool: { name: "remove_reaction", description: "Take back your own reaction." },
  },
} as const satisfies Record<string, Operation>;
