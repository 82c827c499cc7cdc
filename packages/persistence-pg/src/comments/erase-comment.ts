import { type Act, type Comment, commentChange } from "@threadline/domain";
import { sql } from "kysely";
import type { WriteSession } from "../changes/workspace-writer.ts";
import { resourceKey } from "../database/keys.ts";
import { announceRemovals } from "../notifications/side-effects.ts";
import { getComments } from "./get-comments.ts";
import { removeComment } from "./remove-comment.ts";
import { saveComment } from "./update-comment.ts";

export async function eraseComment(
  db: WriteSession,
  workspace: string,
  id: string,
  placeholderFor: (comment: Comment) => Comment,
  act: Act,
): Promise<void> {
  const [comment] = await getComments(db, workspace, [id]);
  if (!comment) return;
  const answers = await db.rawRows(sql`
    select from threadline.comments where workspace = ${workspace} and parent_id = ${id} and author <> ${comment.author} limit 1`);
  if (answers.length === 0) return void (await removeComment(db, workspace, id, act));

  const placeholder = placeholderFor(comment);
  const key = resourceKey(comment);
  await announceRemovals(db, workspace, sql`select ${id}::uuid as id`, act.at);
  await saveComment(db, placeholder);
  await db.rawRows(sql`
    with emptied as (
      update threadline.comments set author = ${placeholder.author}, metadata = null where workspace = ${workspace} and id = ${id}
    ),
    revisions as (delete from threadline.revisions where workspace = ${workspace} and comment_id = ${id}),
    notifications as (delete from threadline.notifications where workspace = ${workspace} and comment_id = ${id}),
    disowned as (
      update threadline.readers set authored = authored - 1
      where workspace = ${workspace} and resource_key = ${key} and subject = ${comment.author}
    )
    insert into threadline.readers as known (workspace, resource_key, subject, authored)
    values (${workspace}, ${key}, ${placeholder.author}, 1)
    on conflict (workspace, resource_key, subject) do update set authored = known.authored + 1`);
  db.append(commentChange("comment.redacted", comment, act));
}
