import { countAuthored } from "../readers/counts.ts";
import { withAddedComment } from "../resources/counts.ts";
import { type ResourceRow, resources } from "../resources/tables.ts";
import type { Write } from "../writer/write.ts";
import { type CommentRow, comments, replyCounts } from "./tables.ts";

/** Stores a comment with the counts that it moves, and returns its resource's row as it then is. */
export function insertComment(tx: Write, comment: CommentRow, resource: ResourceRow | undefined): ResourceRow {
  const counted = withAddedComment(resource, comment);
  tx.insert(comments, comment);
  tx.put(resources, counted);
  countAuthored(tx, comment.resourceKey, comment.author, 1);
  if (comment.parentId) tx.add(replyCounts, { rootId: comment.parentId, replies: 1 });
  return counted;
}
