import type { Change, Comment, Metadata, ResourceRef } from "@threadline/domain";
import type { GitHubJsonColumns } from "../github/json-columns.ts";

/** What each JSON column holds, by `table.column`. The catalog cannot say. */
export interface JsonColumns extends GitHubJsonColumns {
  "changes.detail": Partial<Change>;
  "comments.extras": Partial<
    Omit<Comment, "id" | "tenant" | keyof ResourceRef | "parentId" | "author" | "body" | "metadata" | "createdAt">
  >;
  "comments.metadata": Metadata;
}
