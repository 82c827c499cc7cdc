import { randomUUID } from "node:crypto";
import type { ImportTarget, KnownComment, TransferStore } from "@threadline/application";
import { resourceName } from "@threadline/domain";
import { sql } from "kysely";
import type { Adapter } from "../adapter.ts";
import type { WriteSession } from "../changes/workspace-writer.ts";
import { getComments } from "../comments/get-comments.ts";
import { removeComment } from "../comments/remove-comment.ts";
import { deleteInSteps } from "../database/delete-in-steps.ts";
import { exportWorkspace } from "./export-workspace.ts";
import { importedRow, insertComments } from "./insert-comments.ts";
import { INSERTERS, type Insertion } from "./insert-records.ts";

export function createTransferStore(adapter: Adapter): TransferStore {
  return {
    read: (workspace, subject, write) =>
      adapter.db.transaction(async (tx) => {
        await tx.rawRows(sql`set transaction isolation level repeatable read, read only`, { replan: true });
        await tx.rawRows(
          sql`select set_config('enable_seqscan', 'on', true), set_config('cursor_tuple_fraction', '1', true)`,
        );
        await exportWorkspace(tx, workspace, subject, write);
      }),
    startImport: (workspace, options) =>
      options.dryRun ? trialTarget(adapter, workspace) : realTarget(adapter, workspace, options),
  };
}

async function realTarget(
  { db, write, noteIndexed }: Adapter,
  workspace: string,
  { head = 0, actor }: { head?: number; actor: string },
): Promise<ImportTarget> {
  const keptUpTo = head > 0 && (await write(workspace, (tx) => adoptHead(tx, workspace, head))) ? head : 0;

  function inserting<Result>(insert: (insertion: Insertion) => Promise<Result>): Promise<Result> {
    return write(workspace, (tx) => {
      const at = new Date().toISOString();
      const announced = new Set<string>();
      const place: Insertion["place"] = ({ seq = 0, recipient, resourceType = "", resourceId = "" }) => {
        const isKept = seq > 0 && seq <= keptUpTo;
        const about = recipient ?? resourceName({ resourceType, resourceId });
        // A record that keeps its place needs no new one, but caches and open pages must hear of its resource.
        if (isKept && announced.has(about)) return seq;
        announced.add(about);
        const appended = tx.append(
          recipient
            ? { kind: "inbox.changed", at, recipient }
            : { kind: "resource.imported", at, actor, resourceType, resourceId },
        );
        return isKept ? seq : appended;
      };
      return insert({ db: tx, workspace, at, place });
    });
  }

  return {
    findComments: async (ids) => (await getComments(db, workspace, ids)).filter((comment) => comment !== undefined),
    async addComments(comments) {
      const rows = comments.map((comment) => importedRow(workspace, comment));
      await inserting((insertion) => insertComments(insertion, rows));
      noteIndexed(comments);
    },
    add: (type, records) => inserting((insertion) => INSERTERS[type](insertion, records)),
    async dropChildless(ids) {
      let dropped = 0;
      for (const id of ids) {
        const isDropped = await write(workspace, async (tx) => {
          const replies = await tx.rawRows(
            sql`select from threadline.reply_counts where workspace = ${workspace} and root_id = ${id}`,
          );
          return replies.length === 0 && removeComment(tx, workspace, id, { actor, at: new Date().toISOString() });
        });
        if (isDropped) dropped += 1;
      }
      return dropped;
    },
    close: async () => {},
  };
}

/** An unused log can start where the export's ended, as if all before had been pruned. */
async function adoptHead(db: WriteSession, workspace: string, head: number): Promise<boolean> {
  if (db.head() > 0) return false;
  db.skipTo(head);
  await db.rawRows(sql`
    with caught_up as (update threadline.consumer_cursors set position = ${head} where workspace = ${workspace})
    update threadline.workspaces set head = ${head} where workspace = ${workspace}`);
  return true;
}

async function trialTarget({ db }: Adapter, workspace: string): Promise<ImportTarget> {
  const trial = randomUUID();
  return {
    async findComments(ids) {
      const tried = await db.rawRows(sql<{ comment: KnownComment }>`
        select comment from threadline.import_trials where trial = ${trial} and id = any (${ids}::uuid[])`);
      const stored = await getComments(db, workspace, ids);
      return [...tried.map((row) => row.comment), ...stored.filter((comment) => comment !== undefined)];
    },
    async addComments(comments) {
      await db.rawRows(sql`
        insert into threadline.import_trials (workspace, trial, id, comment)
        select ${workspace}, ${trial}, (comment ->> 'id')::uuid, comment from json_array_elements(${JSON.stringify(comments)}) comment`);
    },
    add: async (_type, records) => records.length,
    dropChildless: async () => 0,
    close: () => deleteInSteps(db, sql`threadline.import_trials`, sql`trial = ${trial}`),
  };
}
