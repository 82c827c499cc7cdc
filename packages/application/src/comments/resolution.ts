import { type Caller, type Comment, forbidden, ResolutionPolicy } from "@threadline/domain";
import { writeOnComment } from "../access/write-on.ts";
import type { Context } from "../ports.ts";
import { resources } from "../resources/tables.ts";
import { resourceScope } from "../storage/scope.ts";
import type { CommentRef } from "./get-comment.ts";
import { asShownTo } from "./shown-to.ts";
import { commentOf, comments, replyCounts, withComment } from "./tables.ts";

export function resolveThread(context: Context, caller: Caller, { id }: CommentRef): Promise<Comment> {
  return setStatus(context, caller, id, ResolutionPolicy.resolve);
}

export function reopenThread(context: Context, caller: Caller, { id }: CommentRef): Promise<Comment> {
  return setStatus(context, caller, id, ResolutionPolicy.reopen);
}

async function setStatus(
  context: Context,
  caller: Caller,
  id: string,
  rule: typeof ResolutionPolicy.resolve,
): Promise<Comment> {
  const load = { thread: replyCounts.byKey({ rootId: id }) };
  const comment = await writeOnComment(
    context,
    caller,
    { id, permission: "comments:write" },
    load,
    (found, tx, viewer) => {
      const root = found.comment;
      if (!ResolutionPolicy.canChange(root, viewer))
        throw forbidden("A guest can resolve and reopen only their own threads.");
      const update = rule(commentOf(root), { actor: caller.subject, at: tx.now });
      if (!update) return commentOf(root);

      const resolved = update.comment.resolvedAt !== undefined;
      const { resourceKey: key, resourceType, resourceId } = root;
      tx.confineTo([resourceScope(key)]);
      if (found.thread?.replies) tx.updateWhere(comments, { parentId: id }, { resolved });
      tx.put(comments, { ...withComment(root, update.comment), resolved });
      tx.add(resources, { key, resourceType, resourceId, comments: 0, unresolved: resolved ? -1 : 1 });
      tx.append(update.change);
      return update.comment;
    },
  );
  return asShownTo(context, caller, comment);
}
