import { hash } from "node:crypto";
import { invalidField, mentionRecipients } from "@threadline/domain";

type Json = Record<string, unknown>;

const COLUMNS = [
  "id",
  "tenant",
  "resourceType",
  "resourceId",
  "parentId",
  "author",
  "body",
  "mentions",
  "metadata",
  "createdAt",
  "updatedAt",
  "editedAt",
  "resolvedBy",
  "resolvedAt",
];
const COLUMN_BY_SPELLING = new Map(COLUMNS.map((column) => [column.toLowerCase(), column]));

/** A row of a team's old table, with its columns in camelCase, snake_case or any letter case. */
export function fromPlainRow(json: Json, workspace: string): Json {
  const row: Json = {};
  for (const [key, value] of Object.entries(json)) {
    const column = COLUMN_BY_SPELLING.get(key.replace(/[\s_-]/g, "").toLowerCase());
    if (!column) throw invalidField(key.slice(0, 100), `is not a known field. The fields are: ${COLUMNS.join(", ")}`);
    if (column in row) throw invalidField(column, "is given twice");
    if (value !== null && (value !== "" || column === "body"))
      row[column] = /^(id|tenant|resourceId|parentId|author|resolvedBy)$/.test(column) ? asText(column, value) : value;
  }
  const { tenant = workspace, id, parentId, ...fields } = row;
  if (tenant !== workspace) throw invalidField("tenant", `is not "${workspace}", the workspace of this import`);
  const isMentionList = Array.isArray(fields.mentions) && fields.mentions.every((each) => typeof each === "string");
  return {
    type: "comment",
    reactions: [],
    version: 1,
    ...fields,
    updatedAt: fields.updatedAt ?? fields.createdAt,
    id: uuidFor(id),
    parentId: uuidFor(parentId) ?? null,
    mentions:
      (isMentionList ? mentionRecipients(fields.mentions as string[], String(fields.author)) : fields.mentions) ?? null,
  };
}

function asText(column: string, value: unknown): unknown {
  if (typeof value !== "number") return value;
  if (!Number.isSafeInteger(value))
    throw invalidField(column, "is too large to be exact as a number; write it as text");
  return String(value);
}

/** A UUID is kept. Any other id always becomes the same UUID, so replies find their parents and a repeat adds nothing. */
function uuidFor(id: unknown): unknown {
  if (typeof id !== "string") return id;
  if (/^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i.test(id)) return id.toLowerCase();
  return hash("sha256", `imported ${id}`).replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, "$1-$2-8$3-8$4-$5");
}
