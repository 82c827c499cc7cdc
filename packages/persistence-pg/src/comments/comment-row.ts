import type { Comment, ResourceRef } from "@threadline/domain";
import { type RawBuilder, sql } from "kysely";

/** A row without its resource, which a list knows already. */
export interface CommentRow {
  id: string;
  seq: number;
  parent_id: string | null;
  author: string;
  agent: true | null;
  body: string;
  mentions: string[] | null;
  created_at: string;
  updated_at: string | null;
}

export const commentColumns: RawBuilder<unknown> = sql.raw(
  "id, seq, parent_id, author, agent, body, mentions, created_at, updated_at",
);

export const resourceColumns: RawBuilder<unknown> = sql.raw(
  'resource_type as "resourceType", resource_id as "resourceId"',
);

export function toComment(workspace: string, resource: ResourceRef, row: CommentRow): Comment {
  return {
    id: row.id,
    tenant: workspace,
    resourceType: resource.resourceType,
    resourceId: resource.resourceId,
    parentId: row.parent_id ?? undefined,
    author: row.author,
    agent: row.agent ?? undefined,
    body: row.body,
    mentions: row.mentions ?? undefined,
    createdAt: row.created_at,
    updatedAt: row.updated_at ?? row.created_at,
  };
}
