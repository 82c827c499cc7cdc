import type { CommentStore } from "@threadline/application";
import { sql } from "kysely";
import type { ChangeHints } from "../changes/change-hints.ts";
import { batched } from "../database/batched.ts";
import type { Database } from "../database/database.ts";
import { isUuid } from "../database/keys.ts";
import { type Addition, addComments } from "./add-comments.ts";
import { findReceipts, receiptKey } from "./find-receipts.ts";
import { getComments } from "./get-comments.ts";
import { listComments } from "./list-comments.ts";

export function createCommentStore(db: Database, hints: ChangeHints): CommentStore {
  const add = batched(
    (workspace, additions: Addition[]) => hints.after(workspace, addComments(db, workspace, additions)),
    { maxBatch: 200, maxWaiting: 2_000 },
  );
  const findReceipt = batched((workspace, keys: string[]) => findReceipts(db, workspace, keys));

  return {
    add: (comment, idempotency) => add(comment.tenant, { comment, idempotency }),
    get: batched((workspace, ids: string[]) => getComments(db, workspace, ids)),
    list: (workspace, query) => listComments(db, workspace, query),
    findReceipt: (workspace, author, key) => findReceipt(workspace, receiptKey(author, key)),

    async remove(workspace, id, { actor, at }) {
      if (!isUuid(id)) return false;
      const removal = sql`select where threadline.remove_comment(${workspace}, ${id}, ${actor}, ${at}) > 0`;
      return (await hints.after(workspace, db.rows(removal))).length > 0;
    },
  };
}
