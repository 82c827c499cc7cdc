import {
  type Caller,
  type Comment,
  isSameResource,
  notFound,
  type ResourceRef,
  type ThreadlineError,
  type Viewer,
} from "@threadline/domain";
import { viewerOn } from "../access/assert-reachable.ts";
import type { Context } from "../ports.ts";
import { asShownTo } from "./shown-to.ts";
import { type CommentRow, commentOf, comments } from "./tables.ts";

export interface CommentRef {
  id: string;
}

export async function getComment(context: Context, caller: Caller, ref: CommentRef): Promise<Comment> {
  return asShownTo(context, caller, commentOf((await findVisible(context, caller, ref)).comment));
}

export async function findVisible(
  context: Context,
  caller: Caller,
  { id }: CommentRef,
): Promise<{ comment: CommentRow; viewer: Viewer }> {
  const comment = await context.read(caller.workspace).get(comments.byKey({ id }));
  const viewer = comment && (await viewerOn(context, caller, comment));
  if (!comment || !viewer) throw commentNotFound();
  return { comment, viewer };
}

export function assertOn(resource: ResourceRef, comment: CommentRow | undefined): CommentRow {
  if (!comment || !isSameResource(comment, resource)) throw commentNotFound();
  return comment;
}

export function commentNotFound(): ThreadlineError {
  return notFound("Comment not found.");
}
