import type { Placed } from "@threadline/application";
import type { Comment, ResourceRef } from "@threadline/domain";
import { sql } from "kysely";
import type { Clause } from "../database/clauses.ts";

type Extras = Partial<
  Omit<Comment, "id" | "tenant" | keyof ResourceRef | "parentId" | "author" | "body" | "createdAt">
>;

/** A row without its resource, which a list knows already. */
export interface CommentRow {
  id: string;
  seq: number;
  parent_id: string | null;
  author: string;
  body: string;
  extras: Extras | null;
  metadata: Comment["metadata"] | null;
  created_at: string;
}

export const commentColumns: Clause = sql.raw("id, seq, parent_id, author, body, extras, metadata, created_at");

export const resourceColumns: Clause = sql.raw('resource_type as "resourceType", resource_id as "resourceId"');

export function toComment(workspace: string, resource: ResourceRef, row: CommentRow): Comment {
  const comment: Comment = {
    id: row.id,
    tenant: workspace,
    resourceType: resource.resourceType,
    resourceId: resource.resourceId,
    parentId: row.parent_id ?? undefined,
    author: row.author,
    body: row.body,
    metadata: row.metadata ?? undefined,
    reactions: [],
    version: 1,
    createdAt: row.created_at,
    updatedAt: row.created_at,
  };
  return row.extras ? Object.assign(comment, row.extras) : comment;
}

export function toPlacedComment(workspace: string, resource: ResourceRef, row: CommentRow): Placed<Comment> {
  return { at: row.created_at, seq: row.seq, item: toComment(workspace, resource, row) };
}

/** What sets a comment apart from a plain new one. Most have none, and then a page reads no more than it must. */
export function extrasOf(comment: Comment): Extras | undefined {
  const { agent, erased, mentions, reactions, version, editedAt, resolvedBy, resolvedAt, updatedAt } = comment;
  const extras = {
    agent,
    erased,
    mentions,
    reactions: reactions.length > 0 ? reactions : undefined,
    version: version > 1 ? version : undefined,
    editedAt,
    resolvedBy,
    resolvedAt,
    updatedAt: updatedAt === comment.createdAt ? undefined : updatedAt,
  };
  return Object.values(extras).some((value) => value !== undefined) ? extras : undefined;
}
