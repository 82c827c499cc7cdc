import { sql } from "kysely";
import type { TableMapping } from "../tables/mapping.ts";

export const attachmentMapping: TableMapping = {
  hint: (_workspace, fields, where) =>
    fields.includes("resourceKey") || Array.isArray(Reflect.get(where ?? {}, "commentId")) ? undefined : sql`size >= 0`,
};
