import { sql } from "kysely";
import type { TableMapping } from "../tables/mapping.ts";

export const reactionMapping: TableMapping = {
  // Each lets the planner use one of the partial indexes.
  hint(_workspace, fields) {
    if (fields.includes("subject")) return fields.includes("commentId") ? undefined : sql<boolean>`subject >= ''`;
    return fields.includes("emoji") ? sql<boolean>`emoji >= ''` : undefined;
  },
};
