import { hash } from "node:crypto";
import { EXPORT_VERSION, type TransferRecord } from "@threadline/application";
import { exportRecords } from "@threadline/contracts";
import { assertTime, badRequest, invalidField, mentionRecipients } from "@threadline/domain";
import { validateInput } from "../operations/validate-input.ts";

type Json = Record<string, unknown>;

const utf8 = new TextDecoder("utf-8", { fatal: true });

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

/** Reads a line of an export, or a plain comment row. Gives nothing for an empty line, and throws the cause of a refusal. */
export function parseRecord(bytes: Buffer, workspace: string): TransferRecord | undefined {
  const json = parseObject(bytes);
  if (!json) return undefined;
  // The import stops at it, so it need not have the fields of this version.
  if (json.type === "header" && Number(json.version) > EXPORT_VERSION) return json as TransferRecord<"header">;
  const record = typeof json.type === "string" ? json : fromPlainRow(json, workspace);
  const schema = exportRecords.get(record.type as string);
  if (!schema)
    throw invalidField(
      "type",
      `must be one of ${[...exportRecords.keys()].join(", ")}, or left out of a plain comment row`,
    );
  validateInput(schema, record);
  for (const each of [record, ...((record.revisions as Json[]) ?? [])]) {
    for (const field in each) if (field.endsWith("At")) each[field] = assertTime(field, each[field] as string);
  }
  if (record.type === "githubEvent" && !parseObject(Buffer.from(record.payload as string)))
    throw invalidField("payload", "must not be empty");
  if (record.parentId && (record.resolvedAt ?? record.resolvedBy))
    throw invalidField("resolvedAt", "belongs on a top-level comment, not on a reply");
  if (!record.resolvedAt !== !record.resolvedBy) throw invalidField("resolvedBy", "and resolvedAt go together");
  return record as unknown as TransferRecord;
}

function parseObject(bytes: Buffer): Json | undefined {
  let json: unknown;
  try {
    const text = utf8.decode(bytes).trim();
    if (text === "") return undefined;
    json = JSON.parse(text);
  } catch (error) {
    throw badRequest(
      error instanceof SyntaxError
        ? "The line is not JSON. The file must have one JSON object on each line."
        : "The line is not UTF-8.",
    );
  }
  if (typeof json !== "object" || json === null || Array.isArray(json))
    throw badRequest("The line is not a JSON object. The file must have one on each line.");
  return json as Json;
}

/** A row of a team's old table, with its columns in camelCase, snake_case or any letter case. */
function fromPlainRow(json: Json, workspace: string): Json {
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
