import type { Change } from "@threadline/domain";
import type { Selectable } from "kysely";
import type { Tables } from "../database/query.ts";
import type { Row } from "../database/read-rows.ts";
import type { TableMapping } from "../tables/mapping.ts";

export const CHANGE_COLUMNS = [
  "seq",
  "tag",
  "previousTag",
  "kind",
  "at",
  "actor",
  "recipient",
  "resourceType",
  "resourceId",
  "commentId",
  "parentId",
  "detail",
] as const;

export type ChangeColumns = Row<Pick<Selectable<Tables["changes"]>, (typeof CHANGE_COLUMNS)[number]>>;

const IS_COLUMN = new Set<string>(CHANGE_COLUMNS);

/** The fields that few kinds have share one column. */
export const changeMapping: TableMapping = {
  encode(change: Change) {
    let detail: object | undefined;
    for (const field in change) {
      const value = change[field as keyof Change];
      if (value !== undefined && !IS_COLUMN.has(field)) detail = Object.assign(detail ?? {}, { [field]: value });
    }
    return Object.assign(commonFieldsOf(change), { detail });
  },
};

export function toChange(row: ChangeColumns): Change {
  return Object.assign(commonFieldsOf(row), row.detail) as Change;
}

// Spelt out, because a rest or a spread is slow in V8, and this runs several times for every write.
function commonFieldsOf(change: Change | ChangeColumns): object {
  const { seq, tag, previousTag, kind, at, actor, recipient, resourceType, resourceId, commentId, parentId } = change;
  return { seq, tag, previousTag, kind, at, actor, recipient, resourceType, resourceId, commentId, parentId };
}
