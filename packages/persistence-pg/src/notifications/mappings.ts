import { sql } from "kysely";
import type { TableMapping } from "../tables/mapping.ts";
import { throughResources } from "../tables/through-resources.ts";

export const notificationMapping: TableMapping = {
  hint(workspace, fields) {
    if (fields.includes("commentId") || fields.includes("readAt")) return undefined;
    // The other indexes each hold the read or the unread, and this lets the planner combine a pair.
    const either = sql<boolean>`(read_at is null or read_at is not null)`;
    return fields.length > 0 ? either : sql`${either} and ${throughResources(workspace)}`;
  },
};

export const participantMapping: TableMapping = {
  hint: (workspace, fields) => (fields.includes("resourceKey") ? undefined : throughResources(workspace)),
};
