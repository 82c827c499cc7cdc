import type { CommentStore } from "@threadline/application";
import { isUuid } from "@threadline/domain";
import type { Adapter } from "../adapter.ts";
import { batched } from "../database/batched.ts";
import { deleteComments } from "../lifecycle/delete-tenant.ts";
import { type Addition, addComments, additionOf } from "./add-comments.ts";
import { eraseComment } from "./erase-comment.ts";
import { getComments } from "./get-comments.ts";
import { listComments } from "./list-comments.ts";
import { removeComment } from "./remove-comment.ts";
import { listRevisions, purgeRevisions } from "./revisions.ts";
import { searchComments } from "./search-comments.ts";
import { updateComment } from "./update-comment.ts";

export function createCommentStore({ noteIndexed, db, write, hints }: Adapter): CommentStore {
  // Creates bypass the general writer: one function call takes the lock, writes and commits in one round trip.
  const add = batched(
    (workspace, additions: Addition[]) => {
      noteIndexed(additions.map(({ comment }) => comment));
      return hints.after(workspace, addComments(db, workspace, additions));
    },
    { maxBatch: 200, maxWaiting: 2_000 },
  );

  return {
    deleteTenant: (workspace) => deleteComments(db, workspace),
    add: async (comment, idempotency) =>
      comment.parentId === undefined || isUuid(comment.parentId)
        ? add(comment.tenant, additionOf(comment, idempotency))
        : undefined,
    get: batched((workspace, ids: string[]) => getComments(db, workspace, ids)),
    list: (workspace, query) => listComments(db, workspace, query),
    // In a transaction for its planner settings: a common word must never turn into a scan of every workspace.
    search: (workspace, search) => db.transaction((tx) => searchComments(tx, workspace, search)),
    update: (workspace, id, rule) => write(workspace, (tx) => updateComment(tx, workspace, id, rule)),
    remove: async (workspace, id, act) => isUuid(id) && write(workspace, (tx) => removeComment(tx, workspace, id, act)),
    erase: (workspace, id, placeholderFor, act) =>
      write(workspace, (tx) => eraseComment(tx, workspace, id, placeholderFor, act)),
    listRevisions: (workspace, id, page) => listRevisions(db, workspace, id, page),
    purgeRevisions: (comment, act) => write(comment.tenant, (tx) => purgeRevisions(tx, comment, act)),
  };
}
