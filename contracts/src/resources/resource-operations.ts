import { Type } from "@sinclair/typebox";
import { LIMITS } from "@threadline/domain";
import { Fields, type Operation } from "../operation.ts";
import { NextCursor, paging } from "../paging.ts";
import { Text, Time, WebUrl } from "../scalars.ts";
import { CommentableResource } from "./commentable-resource.ts";

const { resourceType, resourceId } = CommentableResource.properties;

export const description = {
  resourceType,
  resourceId,
  title: Type.Optional(Text(LIMITS.titleLength)),
  url: Type.Optional(WebUrl),
};

const count = {
  comments: Type.Integer({ description: "Replies included." }),
  unresolved: Type.Integer({ description: "Open threads." }),
  lastActivityAt: Type.Optional(Type.String({ ...Time, description: "When the newest comment was written." })),
};

const unread = Type.Optional(Type.Integer({ description: "Other people's comments after the caller's read marker." }));

export const resourceOperations = {
  countComments: {
    method: "POST",
    path: "/comments/counts",
    readOnly: true,
    summary: "Count the comments on many resources, for a list page",
    permission: "comments:read",
    input: Fields({
      resourceType,
      resourceIds: Type.Array(resourceId, { maxItems: 200 }),
      unread: Type.Optional(Type.Boolean({ description: "Also count what the caller has not read." })),
    }),
    output: Fields({ counts: Type.Array(Fields({ resourceId, ...count, unread }, { title: "Count" })) }),
    tool: { name: "count_comments", description: "See which of up to 200 resources have comments or open threads." },
  },
  listResources: {
    method: "GET",
    path: "/resources",
    summary: "List the resources that have comments, latest activity first",
    permission: "comments:read",
    input: Fields({ resourceType: Type.Optional(resourceType), ...paging(50, 200) }),
    output: Fields({
      resources: Type.Array(Fields({ ...description, ...count }, { title: "Resource" })),
      nextCursor: NextCursor,
    }),
    tool: { name: "list_resources", description: "See what is being discussed, latest activity first." },
  },
  describeResource: {
    method: "PUT",
    path: "/resources",
    summary: "Give a resource a title and a URL",
    permission: "workspace:manage",
    input: Fields(description),
    output: Fields(description),
  },
  purgeResource: {
    method: "DELETE",
    path: "/resources",
    summary: "Delete all that hangs on a resource",
    permission: "workspace:manage",
    input: CommentableResource,
  },
  markResourceRead: {
    method: "POST",
    path: "/resources/read",
    repeatable: true,
    summary: "Move the caller's read marker forward",
    permission: "comments:read",
    input: Fields({
      resourceType,
      resourceId,
      commentId: Type.Optional(Type.String({ description: "The newest comment seen. Absent means all of them." })),
    }),
  },
} as const satisfies Record<string, Operation>;
