import type { CommentRow, Placed } from "@threadline/application";
import type { Comment, ResourceRef } from "@threadline/domain";
import { type Selectable, sql } from "kysely";
import { anchorColumn } from "../anchors/thread-conditions.ts";
import type { Condition } from "../database/clauses.ts";
import type { JsonColumns } from "../database/json-columns.ts";
import type { Tables } from "../database/query.ts";
import type { Row } from "../database/read-rows.ts";
import { storedTerms } from "../search/search-terms.ts";
import type { TableMapping } from "../tables/mapping.ts";
import { throughResources } from "../tables/through-resources.ts";

/** Without the resource, which a list knows already. */
export const COMMENT_COLUMNS = ["id", "seq", "parentId", "author", "body", "extras", "metadata", "createdAt"] as const;

/** Whether a comment may go in a statement that other workspaces wait for. Nearly all may. */
export const IS_SHORT: Condition = sql`
  octet_length(body) + coalesce(octet_length(extras::text), 0) + coalesce(octet_length(metadata::text), 0) <= 4096`;

type AllColumns = Row<Selectable<Tables["comments"]>>;

export type CommentColumns = Pick<AllColumns, (typeof COMMENT_COLUMNS)[number]>;

export const commentMapping: TableMapping = {
  encode(row: CommentRow): Omit<AllColumns, "workspace"> {
    const { id, resourceKey, parentId, seq, createdAt, resolved, resourceType, resourceId, author, body, metadata } =
      row;
    const [extras, terms] = [extrasOf(row), storedTerms(row, resourceKey)];
    return {
      id,
      resourceKey,
      parentId,
      seq,
      createdAt,
      resolved,
      resourceType,
      resourceId,
      author,
      body,
      metadata,
      extras,
      terms,
      anchorKey: row.anchor && anchorColumn(resourceKey, row.anchor.id),
      purgedBefore: row.purgedBefore,
      imported: row.imported,
    };
  },
  decode(columns: AllColumns, workspace): CommentRow {
    const { resourceKey, seq, resolved, purgedBefore } = columns;
    const stored = { resourceKey, seq, resolved, purgedBefore, imported: columns.imported || undefined };
    return Object.assign(toComment(workspace, columns, columns), stored);
  },
  derived: ["terms", "isUnindexed", "anchorKey"],
  hint: (workspace, fields) =>
    ["id", "parentId", "resourceKey"].some((field) => fields.includes(field)) ? undefined : throughResources(workspace),
};

export function toComment(workspace: string, resource: ResourceRef, row: CommentColumns): Comment {
  const comment: Comment = {
    id: row.id,
    tenant: workspace,
    resourceType: resource.resourceType,
    resourceId: resource.resourceId,
    parentId: row.parentId,
    author: row.author,
    body: row.body,
    metadata: row.metadata,
    reactions: [],
    version: 1,
    createdAt: row.createdAt,
    updatedAt: row.createdAt,
  };
  return row.extras ? Object.assign(comment, row.extras) : comment;
}

export function toPlacedComment(workspace: string, resource: ResourceRef, row: CommentColumns): Placed<Comment> {
  return { at: row.createdAt, seq: row.seq, item: toComment(workspace, resource, row) };
}

type Extras = JsonColumns["comments.extras"];

/** What sets a comment apart from a plain new one. Most have none, and then a page reads no more than it must. */
function extrasOf(comment: Comment): Extras | undefined {
  const { agent, erased, mentions, reactions, version, editedAt, resolvedBy, resolvedAt, updatedAt } = comment;
  const extras = {
    agent,
    agentTurn: comment.agentTurn,
    erased,
    mentions,
    mentionedGroups: comment.mentionedGroups,
    listedMentions: comment.listedMentions,
    hiddenMentions: comment.hiddenMentions,
    anchor: comment.anchor,
    attachments: comment.attachments,
    reactions: reactions.length > 0 ? reactions : undefined,
    version: version > 1 ? version : undefined,
    editedAt,
    resolvedBy,
    resolvedAt,
    updatedAt: updatedAt === comment.createdAt ? undefined : updatedAt,
    // A new field of a comment fails to compile here until it is stored.
  } satisfies Record<keyof Extras, unknown>;
  return Object.values(extras).some((value) => value !== undefined) ? extras : undefined;
}
