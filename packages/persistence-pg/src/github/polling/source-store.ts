import type { Source, SourceStore, SourceView, Task } from "@threadline/application";
import { PollSchedule } from "@threadline/domain";
import { sql } from "kysely";
import type { Adapter } from "../../adapter.ts";
import type { Session } from "../../database/database.ts";
import { withoutNulls } from "../../database/without-nulls.ts";
import { listRuns } from "../list-runs.ts";
import { isHeld, saveRun } from "./leased-source.ts";
import { queueUnseen } from "./queue-unseen.ts";

interface SourceRow {
  source: Source;
  asked: Partial<Source> | null;
}

export function createSourceStore({ db, write }: Adapter, onDue: () => void): SourceStore {
  return {
    async add(workspace, source) {
      await write(workspace, (tx) =>
        tx.rawRows(sql`
          insert into threadline.github_sources (workspace, repository_id, next_poll_at, source)
          values (${workspace}, ${source.repositoryId}, ${source.nextPollAt}, ${JSON.stringify(source)})
          on conflict do nothing`),
      );
      onDue();
    },

    async remove(workspace, repositoryId) {
      await db.rawRows(
        sql`delete from threadline.github_sources where workspace = ${workspace} and repository_id = ${repositoryId}`,
      );
    },

    async list(workspace) {
      const rows = await db.rawRows(sql<SourceRow & Pick<SourceView, "polling" | "waiting">>`
        select source, pending_change as asked, coalesce(leased_until > now(), false) as polling,
          (
            select count(*) from threadline.github_tasks
            where workspace = ${workspace} and repository_id = sources.repository_id
          ) as waiting
        from threadline.github_sources sources
        where workspace = ${workspace}
        order by repository_id`);
      return rows.map(({ source, asked, ...state }) => ({ ...amended(source, asked), ...state }));
    },

    async reschedule(workspace, change) {
      await db.transaction(async (tx) => {
        const rows = await tx.rawRows(sql<SourceRow & { lease: string | null }>`
          select source, pending_change as asked, lease from threadline.github_sources
          where workspace = ${workspace} order by repository_id for no key update`);
        for (const { source, asked, lease } of rows) {
          const next = change(amended(source, asked));
          // A run would save over it, so what is asked of a leased source waits beside it.
          if (lease) await ask(tx, workspace, source, { ...asked, ...next });
          else await saveSource(tx, workspace, { ...source, ...next });
        }
      });
      onDue();
    },

    release: (leased, run) =>
      db.transaction(async (tx) => {
        const [held] = await tx.rawRows(sql<Pick<SourceRow, "asked">>`
          select pending_change as asked from threadline.github_sources where ${isHeld(leased)} for no key update`);
        if (held) await saveSource(tx, leased.workspace, amended(leased.source, held.asked));
        await saveRun(tx, leased.workspace, held ? run : { ...run, status: "interrupted" });
      }),

    async tasks(workspace, repositoryId, after) {
      const rows = await db.rawRows(sql<Task>`
        select repository_id as "repositoryId", number, target, final_from as "finalFrom"
        from threadline.github_tasks
        where workspace = ${workspace} and repository_id = ${repositoryId}
          and (number, target) > (${after?.number ?? 0}, ${after?.target ?? ""})
        order by number, target
        limit 200`);
      return rows.map(withoutNulls);
    },

    queueUnseen: (workspace, repositoryId, mark) =>
      db.transaction((tx) => queueUnseen(tx, workspace, repositoryId, mark)),

    runs: (workspace, page) => listRuns(db, "github_runs", workspace, page),
  };
}

function amended(source: Source, asked: SourceRow["asked"]): Source {
  const next = withoutNulls({ ...source, ...asked });
  return { ...next, nextPollAt: PollSchedule.nextPollAt(next) };
}

async function ask(db: Session, workspace: string, source: Source, asked: Partial<Source>): Promise<void> {
  // A time that is lifted is kept as null, as JSON would drop it.
  const json = JSON.stringify(asked, (_key, value) => value ?? null);
  await db.rawRows(sql`
    update threadline.github_sources set pending_change = ${json}
    where workspace = ${workspace} and repository_id = ${source.repositoryId}`);
}

/** Leaves it unleased. */
async function saveSource(db: Session, workspace: string, source: Source): Promise<void> {
  const nextPollAt = PollSchedule.nextPollAt(source);
  await db.rawRows(sql`
    update threadline.github_sources
    set source = ${JSON.stringify({ ...source, nextPollAt })}, next_poll_at = ${nextPollAt},
      lease = null, leased_until = null, pending_change = null
    where workspace = ${workspace} and repository_id = ${source.repositoryId}`);
}
