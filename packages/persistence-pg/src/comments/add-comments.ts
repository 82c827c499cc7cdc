import type { Idempotency } from "@threadline/application";
import type { Comment } from "@threadline/domain";
import { sql } from "kysely";
import type { Session } from "../database/database.ts";
import { resourceKey } from "../database/keys.ts";
import { receiptKey } from "../receipts/receipt-store.ts";
import { extrasOf } from "./comment-row.ts";
import { termsOf } from "./search-terms.ts";

export interface Addition {
  comment: Comment;
  /** Built as the comment arrives, while the batch before it is still in the database. */
  row: object;
}

export function additionOf(comment: Comment, idempotency: Idempotency | undefined): Addition {
  const row = Object.assign(rowOf(comment), {
    detail: comment.mentions && { mentioned: comment.mentions },
    key: idempotency && receiptKey(idempotency),
    fingerprint: idempotency?.fingerprint,
  });
  return { comment, row };
}

export function rowOf(comment: Comment): Record<string, unknown> & { parent_id?: string } {
  const resource_key = resourceKey(comment);
  return {
    id: comment.id,
    resource_key,
    resource_type: comment.resourceType,
    resource_id: comment.resourceId,
    parent_id: comment.parentId,
    author: comment.author,
    body: comment.body,
    extras: extrasOf(comment),
    metadata: comment.metadata,
    terms: termsOf(comment, resource_key),
    created_at: comment.createdAt,
  };
}

export async function addComments(
  db: Session,
  workspace: string,
  additions: Addition[],
): Promise<(Comment | undefined)[]> {
  const given = JSON.stringify(additions.map(({ row }, place) => Object.assign(row, { place })));
  const rows = await db.rawRows(
    sql<{ id: string; created_at: string }>`select * from threadline.add_comments(${workspace}, ${given})`,
  );
  const times = new Map(rows.map((row) => [row.id, row.created_at]));
  return additions.map(({ comment }) => {
    const at = times.get(comment.id);
    if (at === comment.createdAt) return comment;
    return at === undefined ? undefined : { ...comment, createdAt: at, updatedAt: at };
  });
}
