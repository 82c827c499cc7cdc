import { Type } from "@sinclair/typebox";
import { Fields, type Operation } from "../operation.ts";
import { NextCursor, paging } from "../paging.ts";
import { CommentableResource } from "../resources/commentable-resource.ts";
import { Text, WebUrl } from "../scalars.ts";
import {
  CommentKind,
  GitHubComment,
  GitHubId,
  GitHubItem,
  GitHubPush,
  GitHubRepository,
  ItemKind,
  ItemRef,
} from "./github-shapes.ts";

const filter = Type.Optional(Text(400));

/** Reading the mirror, and linking to it. */
export const mirrorOperations = {
  listGitHubRepositories: {
    method: "GET",
    path: "/github/repositories",
    summary: "List the mirrored repositories",
    permission: "github:read",
    input: Fields({ fullName: filter, ...paging(100, 500) }),
    output: Fields({ repositories: Type.Array(GitHubRepository), nextCursor: NextCursor }),
    tool: { name: "list_github_repositories", description: "Find the id of a mirrored GitHub repository." },
  },
  listGitHubItems: {
    method: "GET",
    path: "/github/items",
    summary: "List a repository's issues and pull requests, newest first",
    permission: "comments:read",
    input: Fields({
      repositoryId: GitHubId,
      number: Type.Optional(GitHubId),
      kind: Type.Optional(ItemKind),
      state: filter,
      merged: Type.Optional(Type.Boolean()),
      label: filter,
      ...paging(50, 200),
    }),
    output: Fields({ items: Type.Array(GitHubItem), nextCursor: NextCursor }),
    tool: {
      name: "list_github_items",
      description:
        "Read a repository's issues and pull requests from the mirror, newest first. " +
        'To discuss one here, use resourceType "github" and resourceId "<repositoryId>/<number>".',
    },
  },
  listGitHubComments: {
    method: "GET",
    path: "/github/comments",
    summary: "List an item's comments and reviews on GitHub, oldest first",
    permission: "comments:read",
    input: Fields({ ...ItemRef.properties, kind: Type.Optional(CommentKind), ...paging(100, 200) }),
    output: Fields({
      comments: Type.Array(GitHubComment),
      transferredTo: Type.Optional(ItemRef),
      nextCursor: NextCursor,
    }),
    tool: { name: "list_github_comments", description: "Read what was said on GitHub about an issue or pull request." },
  },
  listGitHubPushes: {
    method: "GET",
    path: "/github/pushes",
    summary: "List pushes, newest first",
    permission: "github:read",
    input: Fields({ repositoryId: Type.Optional(GitHubId), ref: filter, ...paging(50, 200) }),
    output: Fields({ pushes: Type.Array(GitHubPush), nextCursor: NextCursor }),
    tool: { name: "list_github_pushes", description: "See recent pushes. A ref is such as refs/heads/main." },
  },
  linkGitHubItem: {
    method: "PUT",
    path: "/github/links",
    summary: "Show an issue or pull request in a resource's timeline",
    permission: "comments:write",
    input: Fields({ ...CommentableResource.properties, url: WebUrl }),
    output: GitHubItem,
    tool: { name: "link_github_item", description: "Link a resource to a GitHub issue or pull request, by its URL." },
  },
  unlinkGitHubItem: {
    method: "DELETE",
    path: "/github/links",
    summary: "Take an item out of a resource's timeline",
    permission: "comments:write",
    input: Fields({ ...CommentableResource.properties, ...ItemRef.properties }),
  },
} as const satisfies Record<string, Operation>;
