import type { CommentRule } from "@threadline/application";
import { type Comment, EditPolicy } from "@threadline/domain";
import { sql } from "kysely";
import type { WriteSession } from "../changes/workspace-writer.ts";
import type { Session } from "../database/database.ts";
import { resourceKey } from "../database/keys.ts";
import { extrasOf } from "./comment-row.ts";
import { getComments } from "./get-comments.ts";
import { termsOf } from "./search-terms.ts";

export async function updateComment(
  db: WriteSession,
  workspace: string,
  id: string,
  rule: CommentRule,
): Promise<Comment | undefined> {
  const [before] = await getComments(db, workspace, [id]);
  const update = before && rule(before);
  if (!before || !update) return before;

  const after = update.comment;
  if (after.version > before.version) await keepRevision(db, before);
  await saveComment(db, after);
  if (Boolean(after.resolvedAt) !== Boolean(before.resolvedAt)) await saveStatus(db, after);
  db.append(update.change);
  return after;
}

async function keepRevision(db: Session, comment: Comment): Promise<void> {
  const { version, createdAt, body } = EditPolicy.revisionOf(comment);
  await db.rawRows(sql`
    insert into threadline.revisions (workspace, comment_id, version, created_at, body)
    values (${comment.tenant}, ${comment.id}, ${version}, ${createdAt}, ${body})`);
}

export async function saveComment(db: Session, comment: Comment): Promise<void> {
  await db.rawRows(sql`
    update threadline.comments
    set body = ${comment.body}, extras = ${extrasOf(comment)}, terms = ${termsOf(comment, resourceKey(comment))}
    where workspace = ${comment.tenant} and id = ${comment.id}`);
}

async function saveStatus(db: Session, root: Comment): Promise<void> {
  const resolved = root.resolvedAt !== undefined;
  await db.rawRows(sql`
    with top_level as (
      update threadline.comments set resolved = ${resolved} where workspace = ${root.tenant} and id = ${root.id}
    ),
    replies as (
      update threadline.comments set resolved = ${resolved} where workspace = ${root.tenant} and parent_id = ${root.id}
    )
    update threadline.resources set unresolved = unresolved + ${resolved ? -1 : 1}
    where workspace = ${root.tenant} and key = ${resourceKey(root)}`);
}
