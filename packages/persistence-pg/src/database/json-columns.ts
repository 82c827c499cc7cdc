import type { GitHubJsonColumns } from "../github/json-columns.ts";

/** What each JSON column holds, by `table.column`. The catalog cannot say. */
export interface JsonColumns extends GitHubJsonColumns {}
