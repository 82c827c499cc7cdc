import type { CommentStore } from "@threadline/application";
import { commentChange, isSameResource } from "@threadline/domain";
import { pageOf } from "../paging.ts";
import type { Workspaces } from "../workspaces.ts";

export function createCommentStore(workspaces: Workspaces): CommentStore {
  return {
    async add(comment, idempotency) {
      const rows = workspaces.of(comment.tenant);
      if (comment.parentId !== undefined) {
        const parent = rows.comments.get(comment.parentId)?.comment;
        if (!parent || parent.parentId || !isSameResource(parent, comment)) return undefined;
      }
      if (idempotency) {
        const key = receiptKey(comment.author, idempotency.key);
        if (rows.receipts.has(key)) return undefined;
        rows.receipts.set(key, { commentId: comment.id, fingerprint: idempotency.fingerprint });
      }
      const act = { actor: comment.author, at: comment.createdAt };
      const seq = rows.append({ ...commentChange("comment.created", comment, act), mentioned: comment.mentions });
      rows.comments.set(comment.id, { seq, comment: structuredClone(comment) });
      return comment;
    },

    async get(workspace, id) {
      return structuredClone(workspaces.of(workspace).comments.get(id)?.comment);
    },

    async list(workspace, query) {
      const rows = [...workspaces.of(workspace).comments.values()].filter((row) => isSameResource(row.comment, query));
      const { items, nextCursor } = pageOf(rows, (row) => [row.comment.createdAt, row.seq], query);
      return { items: items.map((row) => structuredClone(row.comment)), nextCursor };
    },

    async remove(workspace, id, act) {
      const rows = workspaces.of(workspace);
      const doomed = [...rows.comments.values()].filter(({ comment }) => comment.id === id || comment.parentId === id);
      for (const { comment } of doomed.reverse()) {
        rows.comments.delete(comment.id);
        rows.append(commentChange("comment.deleted", comment, act));
      }
      return doomed.length > 0;
    },

    async findReceipt(workspace, author, key) {
      return workspaces.of(workspace).receipts.get(receiptKey(author, key));
    },
  };
}

function receiptKey(author: string, key: string): string {
  return JSON.stringify([author, key]);
}
