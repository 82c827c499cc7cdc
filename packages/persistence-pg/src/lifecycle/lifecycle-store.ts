import type { LifecycleStore } from "@threadline/application";
import { NOBODY } from "@threadline/domain";
import { sql } from "kysely";
import type { Adapter } from "../adapter.ts";
import type { WriteSession } from "../changes/workspace-writer.ts";
import type { Session } from "../database/database.ts";
import { hashKey } from "../database/keys.ts";
import { deletesTenantFrom } from "./delete-tenant.ts";

export function createLifecycleStore({ db, write, check }: Adapter): LifecycleStore {
  return {
    standing: check,

    setDeactivated: (workspace, subject, deactivated, act) =>
      write(workspace, async (tx) => {
        const [known] = await tx.rawRows(
          sql<{
            deactivated: boolean;
          }>`select deactivated from threadline.bars where workspace = ${workspace} and key = ${hashKey(subject)}`,
        );
        if ((known?.deactivated ?? false) === deactivated) return;
        await tx.rawRows(sql`
          insert into threadline.bars (workspace, key, deactivated) values (${workspace}, ${hashKey(subject)}, ${deactivated})
          on conflict (workspace, key) do update set deactivated = excluded.deactivated`);
        await barsChanged(tx, workspace);
        tx.append({ kind: deactivated ? "member.deactivated" : "member.reactivated", ...act, member: subject });
      }),

    markErased: (workspace, subject, act) =>
      write(workspace, async (tx) => {
        await tx.rawRows(sql`
          with profile as (delete from threadline.members where workspace = ${workspace} and subject = ${subject})
          insert into threadline.bars (workspace, key, erased_at) values (${workspace}, ${hashKey(subject)}, ${act.at})
          on conflict (workspace, key) do update set erased_at = excluded.erased_at`);
        await barsChanged(tx, workspace);
        tx.append({ kind: "member.erased", ...act, member: subject });
      }),

    async forget(workspace, subject) {
      await write(workspace, (tx) => deleteInbox(tx, workspace, subject));
      // These may read whole tables, so they hold no workspace's counter.
      await db.transaction((tx) => removeTraces(tx, workspace, subject));
    },

    async markDeleted(workspace) {
      await db.rawRows(sql`
        insert into threadline.workspaces as known (workspace, deleted_at) values (${workspace}, now())
        on conflict (workspace) do update set deleted_at = coalesce(known.deleted_at, now())`);
    },

    async deleteTenant(workspace) {
      await deletesTenantFrom(db, "bars", "import_trials")(workspace);
      await db.rawRows(
        sql`update threadline.workspaces set emptied = true where workspace = ${workspace} and deleted_at is not null`,
      );
    },
  };
}

/** Every server sees this on its next request, and loads the bars again. */
export async function barsChanged(db: WriteSession, workspace: string): Promise<void> {
  await db.rawRows(
    sql`update threadline.workspaces set bars_version = bars_version + 1 where workspace = ${workspace}`,
  );
}

async function deleteInbox(db: Session, workspace: string, subject: string): Promise<void> {
  const theirs = sql`workspace = ${workspace} and recipient = ${subject}`;
  await db.rawRows(sql`delete from threadline.notifications where ${theirs} and read_at is null`);
  await db.rawRows(sql`delete from threadline.notifications where ${theirs} and read_at is not null`);
  await db.rawRows(sql`delete from threadline.unread_counts where ${theirs}`);
  await db.rawRows(
    sql`delete from threadline.readers where workspace = ${workspace} and subject = ${subject} and authored = 0`,
  );
}

async function removeTraces(db: Session, workspace: string, subject: string): Promise<void> {
  await db.rawRows(sql`delete from threadline.follows where workspace = ${workspace} and subject = ${subject}`);
  await db.rawRows(
    sql`update threadline.activities set actor = null where workspace = ${workspace} and actor = ${subject}`,
  );
  await db.rawRows(sql`
    update threadline.github_replays set run = run::jsonb || jsonb_build_object('startedBy', ${NOBODY}::text)
    where workspace = ${workspace} and run ->> 'startedBy' = ${subject}`);

  const anonymous = (value: string): ReturnType<typeof sql> =>
    sql`case ${sql.raw(value)} when ${subject} then ${NOBODY} else ${sql.raw(value)} end`;
  await db.rawRows(sql`
    update threadline.changes
    set actor = ${anonymous("actor")}, recipient = ${anonymous("recipient")},
      detail = detail || jsonb_strip_nulls(jsonb_build_object(
        'member', ${anonymous("detail ->> 'member'")},
        'mentioned', (select jsonb_agg(${anonymous("each")}) from jsonb_array_elements_text(detail -> 'mentioned') each)
      ))
    where workspace = ${workspace}
      and (${subject} in (actor, recipient, detail ->> 'member') or detail -> 'mentioned' ? ${subject})`);
}
