import {
  type AnyTable,
  consumerCursors,
  type FindOptions,
  groupBy,
  keyText,
  matches,
  type TableOf,
  type TableStore,
  type TableWriter,
} from "@threadline/application";
import { LOG_START, workspaceGone } from "@threadline/domain";
import { compareKeys } from "../paging.ts";
import { emptyWorkspace, type Workspaces } from "../workspaces.ts";
import { applyCommit } from "./apply-commit.ts";
import { largeTransactions } from "./large-transactions.ts";

const DAY_MS = 86_400_000;

type Row = Record<string, string | number>;

export function createTableStore(workspaces: Workspaces): TableStore {
  const unlocked = createTableWriter(workspaces);
  return {
    ...unlocked,
    commit: (commit) => workspaces.locked(commit.workspace, () => unlocked.commit(commit)),

    withLock: (name, work) =>
      workspaces.locked(name, async () => {
        const workspace = workspaces.of(name);
        if (workspace.counter?.isDeleted) throw workspaceGone();
        if (!workspace.counter) {
          workspace.counter = { version: 0, head: LOG_START, isDeleted: false };
          for (const consumer of workspaces.consumers) addCursor(workspaces, name, consumer);
        }
        const { counter, tables, changes } = workspace;
        return work(unlocked).catch((error: unknown) => {
          if (workspace.counter !== counter) Object.assign(workspace, { counter, tables, changes });
          throw error;
        });
      }),

    withLargeTransaction: largeTransactions(workspaces, unlocked),

    async deleteRows(name, table, where) {
      const workspace = workspaces.of(name);
      const bulkSteps = [...workspace.tables.keys()]
        .filter((each) => each === table)
        .map((each) => ({ table: each, where }));
      workspace.tables = applyCommit(workspace.tables, { bulkSteps, rowSteps: [] });
      if (table.name === "webhookAttempts") {
        workspace.webhookAttempts = workspace.webhookAttempts.filter((attempt) => !matches(attempt, where));
      }
    },

    async deleteWorkspaceRows(name, table) {
      const workspace = workspaces.of(name);
      workspace.tables = new Map([...workspace.tables].filter(([each]) => each !== table));
      // What is not a plain table has a field of the table's name.
      if (table.name in workspace) Reflect.set(workspace, table.name, Reflect.get(emptyWorkspace(), table.name));
    },

    async deleteExpiredRows(table) {
      if (!table.expires) return;
      const where = {
        [table.expires.field]: { atMost: new Date(Date.now() - table.expires.afterDays * DAY_MS).toISOString() },
      };
      for (const workspace of workspaces.byName.values()) {
        const bulkSteps = [...workspace.tables.keys()]
          .filter((each) => each === table)
          .map((each) => ({ table: each, where }));
        workspace.tables = applyCommit(workspace.tables, { bulkSteps, rowSteps: [] });
      }
    },
  };
}

export function addCursor(workspaces: Workspaces, name: string, consumer: string): void {
  const workspace = workspaces.of(name);
  const rows = [{ consumer, member: "", position: workspace.counter?.head.seq, failures: 0 }];
  workspace.tables = applyCommit(workspace.tables, {
    bulkSteps: [],
    rowSteps: [{ table: consumerCursors, action: "insert", rows }],
  });
}

function createTableWriter(workspaces: Workspaces): TableWriter {
  const rowsOf = (workspace: string, table: object, where: object): Row[] =>
    workspaces.rows(workspace, table as TableOf<Row>, where);

  return {
    async load(name, requests) {
      const { counter, tables } = workspaces.of(name);
      const byAlias = new Map<AnyTable, Map<string | undefined, object[]>>();
      const rows = requests.map(({ table, key, fields, limit }) => {
        if (!fields) return [tables.get(table)?.get(keyText(table, key)) ?? []].flat();
        if (!fields.includes("alias")) return rowsOf(name, table, pick(key as Row, fields)).slice(0, limit);
        const index = byAlias.get(table) ?? groupBy(rowsOf(name, table, {}), (row) => table.alias?.(row as never));
        byAlias.set(table, index);
        return index.get(Reflect.get(key, "alias"))?.slice(0, limit) ?? [];
      });
      return structuredClone({ counter, now: new Date().toISOString(), rows });
    },

    async find(workspace, table, where, { fields, orderBy = [], descending, limit }: FindOptions = {}) {
      const keyOf = (row: Row): (string | number)[] => Object.values(pick(row, orderBy));
      const found = rowsOf(workspace, table, where).sort(
        (a, b) => (descending ? -1 : 1) * compareKeys(keyOf(a), keyOf(b)),
      );
      return structuredClone(found.slice(0, limit).map((row) => (fields ? pick(row, fields) : row)));
    },

    async countBy(workspace, table, where, fields, limit) {
      const groups = groupBy(rowsOf(workspace, table, where).slice(0, limit), (row) =>
        JSON.stringify(pick(row, fields)),
      );
      if (fields.length === 0 && groups.size === 0) return [{ count: 0 }];
      return [...groups].map(([values, rows]) => ({ ...JSON.parse(values), count: rows.length }));
    },

    async countUpTo(workspace, selections, limit) {
      return Math.min(selections.flatMap(({ table, where }) => rowsOf(workspace, table, where)).length, limit);
    },

    async commit(commit) {
      const workspace = workspaces.of(commit.workspace);
      if (workspace.counter?.version !== commit.version) return false;
      workspace.tables = applyCommit(workspace.tables, commit);
      workspace.changes = [...workspace.changes, ...structuredClone(commit.changes)];
      const { freeze = workspace.counter.freeze } = commit;
      workspace.counter = {
        version: commit.version + 1,
        head: commit.head,
        isDeleted: false,
        freeze: freeze ?? undefined,
      };
      for (const listener of workspaces.listeners) listener(commit.workspace, "log");
      return true;
    },
  };
}

function pick(row: Row, fields: readonly string[]): Row {
  return Object.fromEntries(fields.map((field) => [field, row[field]])) as Row;
}
