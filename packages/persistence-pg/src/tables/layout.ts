import type { Lookup, RegisteredTable } from "@threadline/application";
import { accessListMapping } from "../access/access-store.ts";
import { attachmentMapping } from "../attachments/attachment-mapping.ts";
import { changeMapping } from "../changes/change-row.ts";
import { commentMapping } from "../comments/comment-row.ts";
import { reactionMapping } from "../comments/reaction-mapping.ts";
import type { TableName } from "../database/query.ts";
import { groupMapping, groupMemberMapping } from "../groups/group-store.ts";
import { memberMapping } from "../members/member-row.ts";
import { notificationMapping, participantMapping } from "../notifications/mappings.ts";
import { SCHEMA } from "../schema.ts";
import type { TableMapping } from "./mapping.ts";

const MAPPINGS = {
  accessLists: accessListMapping,
  attachments: attachmentMapping,
  changes: changeMapping,
  groupMembers: groupMemberMapping,
  groups: groupMapping,
  comments: commentMapping,
  consumerCursors: { encode: (cursor: object) => ({ ...cursor, resumed: false }) },
  members: memberMapping,
  notifications: notificationMapping,
  participants: participantMapping,
  reactions: reactionMapping,
} satisfies Partial<Record<TableName, TableMapping>>;

type None<Names extends never> = Names;

type FieldsWithoutColumn<Table> = Table extends {
  name: infer Name extends TableName;
  byKey(key: never): Lookup<infer Row>;
}
  ? Name extends "comments"
    ? never
    : Exclude<keyof Row, keyof (typeof SCHEMA)[Name]>
  : never;

/** Each fails to compile if it names anything: a table of no feature, a table without a migration, or a lost field. */
export type Checks = [
  None<Exclude<TableName, RegisteredTable["name"] | "workspaces" | "consumers">>,
  None<Exclude<RegisteredTable["name"], TableName>>,
  None<FieldsWithoutColumn<RegisteredTable>>,
];

export interface Column {
  field: string;
  name: string;
  type: string;
}

/** What it takes to write SQL for a table that is known only by its name. */
export interface Layout extends TableMapping {
  /** With its schema. */
  sqlName: string;
  /** Without the workspace. */
  columns: Column[];
  readColumns: Column[];
}

const LAYOUTS = new Map<string, Layout>();

for (const [table, specs] of Object.entries(SCHEMA)) {
  const mapping: TableMapping = Reflect.get(MAPPINGS, table) ?? {};
  const columns = Object.entries<string>(specs)
    .filter(([field]) => field !== "workspace")
    .map(([field, spec]) => ({ field, name: `"${snakeCase(field)}"`, type: spec.split(" ")[0] as string }));
  const readColumns = columns.filter(({ field }) => !mapping.derived?.includes(field));
  LAYOUTS.set(table, { ...mapping, sqlName: `threadline.${snakeCase(table)}`, columns, readColumns });
}

export function layoutOf({ name }: { name: string }): Layout {
  return LAYOUTS.get(name) as Layout;
}

export function columnsNamed({ columns }: Layout, fields: readonly string[]): Column[] {
  return columns.filter(({ field }) => fields.includes(field));
}

/** Reads a parameter that holds a JSON array of rows, each with its workspace. */
export function recordset(parameter: number, alias: string, columns: Omit<Column, "name">[]): string {
  const definitions = ["workspace text", ...columns.map(({ field, type }) => `"${field}" ${type}`)];
  return `json_to_recordset($${parameter}) as ${alias} (${definitions.join(", ")})`;
}

function snakeCase(name: string): string {
  return name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
}
