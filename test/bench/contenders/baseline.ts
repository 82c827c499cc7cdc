import { randomUUID } from "node:crypto";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { freePort } from "../../support/free-port.ts";
import { query } from "../database.ts";
import type { Request } from "../load/http.ts";
import { COMMENTS_PER_RESOURCE, type Draft, RESOURCE_TYPE, seedComments, WORKSPACE } from "../workload/comments.ts";
import type { Comment, Contender, Count } from "./contender.ts";
import { startServer } from "./server-process.ts";

const POSTGRAPHILE = join(import.meta.dirname, "../node_modules/postgraphile/cli.js");
const PRODUCTION_FLAGS = [
  "--disable-query-log",
  "--disable-graphiql",
  "--dynamic-json",
  "--no-setof-functions-contain-nulls",
  "--no-ignore-rbac",
  "--legacy-relations=omit",
  // Plain lists, which spare it the work of Relay connections.
  "--simple-collections=only",
];

const FIELDS = "id tenant resourceType resourceId parentId author body createdAt updatedAt";
const LIST = `query($condition: CommentCondition!) {
  allCommentsList(condition: $condition, orderBy: CREATED_AT_ASC, first: ${COMMENTS_PER_RESOURCE}) { ${FIELDS} }
}`;
const CREATE = `mutation($comment: CommentInput!) { createComment(input: { comment: $comment }) { comment { ${FIELDS} } } }`;
const COUNTS = `query($tenant: String!, $resourceType: String!, $resourceIds: [String]!) {
  commentCounts(tenant: $tenant, resourceType: $resourceType, resourceIds: $resourceIds)
}`;

/** PostGraphile 4 over a plain table, with no authentication: what a team would use instead of writing a service. */
export const baseline: Contender = {
  name: "PostGraphile",
  commentsTable: "comments",

  async seed(databaseUrl) {
    await query(databaseUrl, await readFile(join(import.meta.dirname, "baseline.sql"), "utf8"));
    return seedComments((drafts) => insert(databaseUrl, drafts));
  },

  async start({ label, databaseUrl }) {
    const port = await freePort();
    return startServer({
      label,
      port,
      nodeArgs: [
        POSTGRAPHILE,
        "--host=127.0.0.1",
        `--port=${port}`,
        `--connection=${databaseUrl}`,
        ...PRODUCTION_FLAGS,
      ],
      env: { GRAPHILE_TURBO: "1" },
      readyCheck: graphql("{ __typename }", {}),
    });
  },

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

function graphql(document: string, variables: object): Request {
  const body = JSON.stringify({ query: document, variables });
  return { method: "POST", path: "/graphql", headers: { "content-type": "application/json" }, body };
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
