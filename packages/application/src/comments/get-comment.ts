import {
  type Caller,
  type Comment,
  isSameResource,
  notFound,
  ResourceAccessPolicy,
  type ResourceRef,
  type ThreadlineError,
  type Viewer,
} from "@threadline/domain";
import type { Context } from "../ports.ts";
import { withOwnReactions } from "../reactions/own-reactions.ts";
import { type CommentRow, commentOf, comments } from "./tables.ts";

export interface CommentRef {
  id: string;
}

export async function getComment(context: Context, caller: Caller, ref: CommentRef): Promise<Comment> {
  return withOwnReactions(context, caller, commentOf(await findVisible(context, caller, ref)));
}

export async function findVisible(context: Context, caller: Caller, { id }: CommentRef): Promise<CommentRow> {
  const viewer = await context.access.viewerOf(caller);
  return assertVisible(viewer, await context.read(caller.workspace).get(comments.byKey({ id })));
}

export function assertVisible(viewer: Viewer, comment: CommentRow | undefined): CommentRow {
  if (!comment || !ResourceAccessPolicy.canSee(viewer, comment)) throw commentNotFound();
  return comment;
}

export function assertOn(resource: ResourceRef, comment: CommentRow | undefined): CommentRow {
  if (!comment || !isSameResource(comment, resource)) throw commentNotFound();
  return comment;
}

export function commentNotFound(): ThreadlineError {
  return notFound("Comment not found.");
}
