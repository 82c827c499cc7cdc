import type { ResourceRef } from "../resources/resource.ts";

/** This type is always allowed. The resource `github:<repositoryId>/<number>` is an issue or a pull request. */
export const GITHUB_RESOURCE_TYPE = "github";

export const GITHUB_COMMENT_KINDS = ["issue_comment", "review_comment", "review"] as const;

export type GitHubCommentKind = (typeof GITHUB_COMMENT_KINDS)[number];

export interface ItemRef {
  repositoryId: number;
  number: number;
}

/** The three kinds are numbered independently. No key looks like the UUID of a native comment. */
export function commentKey(kind: GitHubCommentKind, id: number): string {
  return `${kind}:${id}`;
}

/** GitHub's own id will not do, because a pull request has two. Nor will a name, because names get reused. */
export function itemKey({ repositoryId, number }: ItemRef): string {
  return `${repositoryId}/${number}`;
}

export function isItemKey(text: string): boolean {
  return /^[1-9]\d{0,15}\/[1-9]\d{0,15}$/.test(text);
}

export function itemRefOf(key: string): ItemRef {
  const [repositoryId, number] = key.split("/").map(Number) as [number, number];
  return { repositoryId, number };
}

export function itemResource(key: string): ResourceRef {
  return { resourceType: GITHUB_RESOURCE_TYPE, resourceId: key };
}

/** A push has no id that webhooks and the Events API share. */
export function pushKey(push: { repositoryId: number; ref: string; before: string; after: string }): string {
  return `${push.repositoryId}:${push.before}:${push.after}:${push.ref}`;
}
