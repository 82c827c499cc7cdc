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

/** The fields that few kinds have share one column. */
export const changeMapping: TableMapping = {
  encode(change: Change) {
    const {
      seq,
      tag,
      previousTag,
      kind,
      at,
      actor,
      recipient,
      resourceType,
      resourceId,
      commentId,
      parentId,
      ...rest
    } = change;
    const detail = Object.values(rest).some((value) => value !== undefined) ? rest : undefined;
    return { seq, tag, previousTag, kind, at, actor, recipient, resourceType, resourceId, commentId, parentId, detail };
  },
};

export function toChange({ detail, ...columns }: ChangeColumns): Change {
  return (detail ? Object.assign(columns, detail) : columns) as Change;
}
