import { type Static, Type } from "@sinclair/typebox";
import { Fields } from "../operation.ts";
import { CommentableResource } from "../resources/commentable-resource.ts";
import { Subject, Time } from "../scalars.ts";

export const Comment = Fields(
  {
    id: Type.String(),
    tenant: Type.String({ description: "The workspace." }),
    ...CommentableResource.properties,
    parentId: Type.Optional(Type.String({ description: "On a reply: the top-level comment of its thread." })),
    author: Subject,
    agent: Type.Optional(Type.Literal(true, { description: "Written by an AI agent." })),
    body: Type.String({ description: "Markdown source." }),
    mentions: Type.Optional(Type.Array(Subject)),
    createdAt: Time,
    updatedAt: Time,
  },
  { title: "Comment" },
);

export type Comment = Static<typeof Comment>;
