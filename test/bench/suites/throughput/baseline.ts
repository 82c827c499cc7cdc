import { randomUUID } from "node:crypto";
import { query } from "../../database.ts";
import { graphql } from "../../servers/postgraphile.ts";
import { COMMENTS_PER_RESOURCE, RESOURCE_TYPE, WORKSPACE } from "../../workload/comments.ts";
import type { Api, Comment, Count } from "./api.ts";
import { type Draft, seedComments } from "./seed.ts";

const FIELDS = "id tenant resourceType resourceId parentId author body createdAt updatedAt";
const LIST = `query($condition: CommentCondition!) {
  allCommentsList(condition: $condition, orderBy: CREATED_AT_ASC, first: ${COMMENTS_PER_RESOURCE}) { ${FIELDS} }
}`;
const CREATE = `mutation($comment: CommentInput!) { createComment(input: { comment: $comment }) { comment { ${FIELDS} } } }`;
const COUNTS = `query($tenant: String!, $resourceType: String!, $resourceIds: [String]!) {
  commentCounts(tenant: $tenant, resourceType: $resourceType, resourceIds: $resourceIds)
}`;

export async function seedBaseline(databaseUrl: string): Promise<Api> {
  return {
    seeded: await seedComments((drafts) => insert(databaseUrl, drafts)),

    list: (resourceId) => ({
      request: graphql(LIST, { condition: { tenant: WORKSPACE, resourceType: RESOURCE_TYPE, resourceId } }),
      read: (answer) => (answer as { data: { allCommentsList: Comment[] } }).data.allCommentsList,
    }),

    create: (draft) => ({
      request: graphql(CREATE, { comment: { tenant: WORKSPACE, resourceType: RESOURCE_TYPE, ...draft } }),
      read: (answer) => (answer as { data: { createComment: { comment: Comment } } }).data.createComment.comment,
    }),

    counts: (resourceIds) => ({
      request: graphql(COUNTS, { tenant: WORKSPACE, resourceType: RESOURCE_TYPE, resourceIds }),
      // Its client puts them in the order asked, which spares the database the work.
      read: (answer) =>
        (answer as { data: { commentCounts: Count[] } }).data.commentCounts.toSorted(
          (a, b) => resourceIds.indexOf(a.resourceId) - resourceIds.indexOf(b.resourceId),
        ),
    }),
  };
}

async function insert(databaseUrl: string, drafts: Draft[]): Promise<string[]> {
  const rows = drafts.map((draft) => ({ id: randomUUID(), ...draft }));
  await query(
    databaseUrl,
    `INSERT INTO comments (tenant, resource_type, id, resource_id, parent_id, author, body)
     SELECT $1, $2, draft.*
     FROM json_to_recordset($3) AS draft (id uuid, "resourceId" text, "parentId" uuid, author text, body text)`,
    [WORKSPACE, RESOURCE_TYPE, JSON.stringify(rows)],
  );
  return rows.map((row) => row.id);
}
