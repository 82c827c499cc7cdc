import { type NewChange, ThreadlineError } from "@threadline/domain";
import { sql } from "kysely";
import { batched } from "../database/batched.ts";
import type { Database, Session } from "../database/database.ts";
import type { ChangeHints } from "./change-hints.ts";

/** A transaction that holds its workspace's counter row. */
export interface WriteSession extends Session {
  /** Returns the change's place in the log. */
  append(change: NewChange): number;
  /** The place of the last change, counting those appended here. */
  head(): number;
  /** For an unused log whose counter the work has moved itself. */
  skipTo(head: number): void;
}

/** It may run twice, and may refuse with a domain error only before it has written anything. */
export type Work<Result> = (session: WriteSession) => Promise<Result>;

export type WorkspaceWriter = <Result>(workspace: string, work: Work<Result>) => Promise<Result>;

type Outcome = { result: unknown } | { error: unknown };

/**
 * A workspace's writers must queue for its counter anyway. Queueing here instead lets them share one commit, and
 * keeps a busy workspace to one of the pool's connections.
 */
export function createWorkspaceWriter(db: Database, hints: ChangeHints): WorkspaceWriter {
  async function commit(workspace: string, works: Work<unknown>[]): Promise<Outcome[]> {
    try {
      return await hints.after(
        workspace,
        db.transaction((session) => withCounter(session, workspace, (locked) => runEach(locked, works))),
      );
    } catch (error) {
      // After an outage it is unknown whether the commit happened, so nothing runs again.
      if (works.length === 1 || error instanceof ThreadlineError) return works.map(() => ({ error }));
      const outcomes: Outcome[] = [];
      for (const work of works) outcomes.push(...(await commit(workspace, [work])));
      return outcomes;
    }
  }

  const enqueue = batched(commit, { maxBatch: 32, maxWaiting: 2_000 });
  return async <Result>(workspace: string, work: Work<Result>) => {
    const outcome = await enqueue(workspace, work);
    if ("error" in outcome) throw outcome.error;
    return outcome.result as Result;
  };
}

async function runEach(session: WriteSession, works: Work<unknown>[]): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  for (const work of works) {
    try {
      outcomes.push({ result: await work(session) });
    } catch (error) {
      if (!(error instanceof ThreadlineError) || error.code === "UNAVAILABLE") throw error;
      outcomes.push({ error });
    }
  }
  return outcomes;
}

/** Takes the counter within a transaction, and appends what `work` has logged. */
export async function withCounter<Result>(session: Session, workspace: string, work: Work<Result>): Promise<Result> {
  // A statement of its own: a snapshot taken before the wait would miss what the last writer did.
  const [counter] = await session.rawRows(
    sql<{ head: number }>`select threadline.lock_workspace(${workspace}) as head`,
  );
  let head = counter?.head ?? 0;
  const changes: NewChange[] = [];
  const result = await work({
    ...session,
    append: (change) => head + changes.push(change),
    head: () => head + changes.length,
    skipTo(place) {
      head = place;
    },
  });
  if (changes.length > 0) await appendChanges(session, workspace, head, changes);
  return result;
}

async function appendChanges(session: Session, workspace: string, head: number, changes: NewChange[]): Promise<void> {
  const rows = changes.map((change, index) => {
    const { kind, at, actor, recipient, resourceType, resourceId, commentId, parentId, ...rest } = change;
    const detail = Object.keys(rest).length > 0 ? rest : undefined;
    const ids = { resource_type: resourceType, resource_id: resourceId, comment_id: commentId, parent_id: parentId };
    return { workspace, seq: head + index + 1, kind, at, actor, recipient, ...ids, detail };
  });
  await session.rawRows(sql`
    with appended as (
      insert into threadline.changes
      select * from json_populate_recordset(null::threadline.changes, ${JSON.stringify(rows)})
    )
    select threadline.advance_log(${workspace}, ${rows.length})`);
}
