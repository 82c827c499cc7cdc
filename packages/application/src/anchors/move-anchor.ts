import { type Anchor, AnchorPolicy, type Caller, type Comment, forbidden } from "@threadline/domain";
import { writeOnComment } from "../access/write-on.ts";
import type { CommentRef } from "../comments/get-comment.ts";
import { asShownTo } from "../comments/shown-to.ts";
import { commentOf, comments, withComment } from "../comments/tables.ts";
import type { Context } from "../ports.ts";

export async function moveAnchor(
  context: Context,
  caller: Caller,
  { id, anchor }: CommentRef & { anchor?: Anchor },
): Promise<Comment> {
  // Authors may take their own words back, whatever their role has become.
  const permission = anchor ? "comments:write" : "comments:read";
  const moved = await writeOnComment(context, caller, { id, permission }, {}, ({ comment: root }, tx, viewer) => {
    if (!AnchorPolicy.canMove(root, viewer)) throw forbidden("Only its author or an admin can move a thread.");
    const update = AnchorPolicy.move(commentOf(root), anchor, { actor: caller.subject, at: tx.now });
    if (!update) return commentOf(root);
    tx.put(comments, withComment(root, update.comment));
    tx.append(update.change);
    return update.comment;
  });
  return asShownTo(context, caller, moved);
}

export function removeAnchor(context: Context, caller: Caller, { id }: CommentRef): Promise<Comment> {
  return moveAnchor(context, caller, { id });
}
