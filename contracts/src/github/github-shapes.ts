import { type Static, Type } from "@sinclair/typebox";
import { GITHUB_COMMENT_KINDS } from "@threadline/domain";
import { Fields } from "../operation.ts";
import { OneOf, Time } from "../scalars.ts";

// Nearly everything is optional: the mirror leaves out what GitHub has not said.
const text = Type.Optional(Type.String());
const flag = Type.Optional(Type.Boolean());
const count = Type.Optional(Type.Integer());
const time = Type.Optional(Time);

export const GitHubId = Type.Integer({ minimum: 1, maximum: Number.MAX_SAFE_INTEGER });

export const ItemRef = Fields({ repositoryId: GitHubId, number: GitHubId });

export const ItemKind = OneOf(["issue", "pull_request"]);

export const CommentKind = OneOf(GITHUB_COMMENT_KINDS);

const Actor = Fields(
  {
    id: count,
    login: Type.String(),
    name: text,
    type: text,
    avatarUrl: text,
    url: text,
    deleted: Type.Optional(Type.Literal(true, { description: "The account is gone." })),
  },
  { title: "GitHubActor" },
);

export const GitHubRepository = Fields(
  {
    id: GitHubId,
    fullName: text,
    url: text,
    description: text,
    private: flag,
    archived: flag,
    defaultBranch: text,
    language: text,
    stars: count,
    updatedAt: time,
    firstSeenAt: time,
    lastSeenAt: time,
  },
  { title: "GitHubRepository" },
);

export const GitHubItem = Fields(
  {
    ...ItemRef.properties,
    repository: Type.Optional(Type.String({ description: "Its full name." })),
    kind: ItemKind,
    title: text,
    body: text,
    state: Type.Optional(Type.String({ description: "open or closed. A merged pull request is closed." })),
    stateReason: text,
    merged: Type.Optional(Type.Boolean({ description: "Absent means unknown, not false." })),
    mergedAt: time,
    draft: flag,
    locked: flag,
    labels: Type.Optional(Type.Array(Type.String())),
    author: Type.Optional(Actor),
    assignees: Type.Optional(Type.Array(Actor)),
    headRef: text,
    baseRef: text,
    url: text,
    createdAt: time,
    updatedAt: time,
    closedAt: time,
  },
  { title: "GitHubItem" },
);

export type GitHubItem = Static<typeof GitHubItem>;

export const GitHubComment = Fields(
  {
    key: Type.String(),
    kind: CommentKind,
    ...ItemRef.properties,
    body: Type.String(),
    author: Type.Optional(Actor),
    state: Type.Optional(
      Type.String({ description: "Of a review: approved, changes_requested, commented or dismissed." }),
    ),
    reviewKey: text,
    inReplyToKey: text,
    path: text,
    line: count,
    resolved: Type.Optional(Type.Boolean({ description: "On the first comment of a review thread." })),
    url: text,
    createdAt: time,
    updatedAt: time,
  },
  { title: "GitHubComment" },
);

export type GitHubComment = Static<typeof GitHubComment>;

export const GitHubPush = Fields(
  {
    repositoryId: count,
    ref: text,
    before: text,
    after: text,
    actor: Type.Optional(Actor),
    forced: flag,
    commits: count,
    headMessage: text,
    pushedAt: time,
  },
  { title: "GitHubPush" },
);
