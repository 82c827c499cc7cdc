import type { Change, LogPosition } from "@threadline/domain";
import type { AnyTable, RetainedTable } from "./table.ts";

/** The row that every write of a workspace passes through. */
export interface WorkspaceCounter {
  /** Moves with each commit. */
  version: number;
  head: LogPosition;
  isDeleted: boolean;
}

/** Asks for the rows that have these values in these fields, which are all or the start of the table's key. */
export interface RowRequest {
  table: AnyTable;
  key: object;
  /** The whole key if it is left out. */
  fields?: readonly string[];
}

export interface Loaded {
  /** Absent until the workspace's first write. */
  counter?: WorkspaceCounter;
  /** The database's time, which all servers share. */
  now: string;
  /** For each request. */
  rows: object[][];
}

export interface FindOptions<Field = string> {
  /** Reads only these, where whole rows would be large. */
  fields?: readonly Field[];
  orderBy?: readonly Field[];
  descending?: boolean;
  limit?: number;
}

export interface TableReader {
  /** One round trip, which concurrent calls share whatever their workspace. */
  load(workspace: string, requests: RowRequest[]): Promise<Loaded>;
  find(workspace: string, table: AnyTable, where: object, options?: FindOptions): Promise<object[]>;
  /** Each distinct combination of those fields, with the `count` of its rows. */
  countBy(workspace: string, table: AnyTable, where: object, fields: readonly string[]): Promise<object[]>;
}

/** `insert` fails on a key that is taken, `put` replaces, and `add` adds its counts to a row that is there. */
export type RowAction = "insert" | "put" | "add" | "delete";

export interface RowStep {
  table: AnyTable;
  action: RowAction;
  rows: object[];
}

/** Without `set`, it deletes. */
export interface BulkStep {
  table: AnyTable;
  where: object;
  set?: object;
}

/** All that some writes of one workspace have decided. No row is in it twice. */
export interface Commit {
  workspace: string;
  /** The counter's version when the writes began to read. */
  version: number;
  head: LogPosition;
  /** These come first. */
  bulkSteps: BulkStep[];
  rowSteps: RowStep[];
  changes: Change[];
}

export interface TableWriter extends TableReader {
  /** Stores all of it, durably. If the workspace has moved on or is locked, it may store nothing and return false. */
  commit(commit: Commit): Promise<boolean>;
}

/** Plain tables with keys and cascades, and no rules. */
export interface TableStore extends TableWriter {
  /** One transaction, during which no other write reaches the workspace. It makes the counter if there is none. */
  withLock<Result>(workspace: string, work: (tables: TableWriter) => Promise<Result>): Promise<Result>;
  /** These two work in short steps and take no lock, so they are only for rows that no write decides by. */
  deleteWorkspaceRows(workspace: string, table: RetainedTable): Promise<void>;
  deleteExpiredRows(table: RetainedTable, stopping: AbortSignal): Promise<void>;
}
