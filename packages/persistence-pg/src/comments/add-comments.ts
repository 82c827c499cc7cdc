import type { Idempotency } from "@threadline/application";
import type { Comment } from "@threadline/domain";
import { sql } from "kysely";
import type { Session } from "../database/database.ts";
import { resourceKey } from "../database/keys.ts";
import { receiptKey } from "./find-receipts.ts";

export interface Addition {
  comment: Comment;
  idempotency?: Idempotency;
}

export async function addComments(
  db: Session,
  workspace: string,
  additions: Addition[],
): Promise<(Comment | undefined)[]> {
  const given = additions.map(({ comment, idempotency }, place) => ({
    place,
    id: comment.id,
    resource_key: resourceKey(comment),
    resource_type: comment.resourceType,
    resource_id: comment.resourceId,
    parent_id: comment.parentId,
    author: comment.author,
    agent: comment.agent,
    body: comment.body,
    mentions: comment.mentions,
    created_at: comment.createdAt,
    key: idempotency && receiptKey(comment.author, idempotency.key),
    fingerprint: idempotency?.fingerprint,
  }));
  const rows = await db.rows(
    sql<{ id: string }>`select id from threadline.add_comments(${workspace}, ${JSON.stringify(given)})`,
  );
  const added = new Set(rows.map((row) => row.id));
  return additions.map(({ comment }) => (added.has(comment.id) ? comment : undefined));
}
