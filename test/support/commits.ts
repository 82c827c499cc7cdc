import {
  type AnyTable,
  type CommentRow,
  type Commit,
  keyed,
  type RowAction,
  type RowStep,
  type TableStore,
} from "@threadline/application";
import { aComment, RUN_1 } from "./fixtures.ts";

/** A commit on the workspace's version of the moment. It makes the counter if there is none. */
export async function commitFor(tables: TableStore, workspace: string, parts: Partial<Commit> = {}): Promise<Commit> {
  const { counter } = await tables.withLock(workspace, (locked) => locked.load(workspace, []));
  return {
    workspace,
    version: counter.version,
    head: counter.head,
    bulkSteps: [],
    rowSteps: [],
    changes: [],
    ...parts,
  };
}

export function step(action: RowAction, table: AnyTable, ...rows: object[]): RowStep {
  return { table, action, rows };
}

export function commentRow(workspace: string, fields: Partial<CommentRow> = {}): CommentRow {
  return { ...aComment(workspace), ...keyed(RUN_1), seq: 1, resolved: false, ...fields };
}
