import { describe, expect, it, vi } from "vitest";
import { hasPostgres, persistenceOn, poolFor } from "../support/databases.ts";
import { importInto, jsonLines } from "../support/files.ts";
import { aComment, NOON } from "../support/fixtures.ts";
import { serverOver } from "../support/post.ts";
import { as } from "../support/use-cases.ts";
import { useServer, useWorkspace } from "../support/workspace.ts";

const server = useServer();
const t = useWorkspace(server);

const HEAD = 1e9;
const header = { type: "header", version: 2, workspace: "old", exportedAt: NOON, head: HEAD, comments: 0 };

async function importLongLog(comments: object[] = []) {
  const file = jsonLines([header, ...comments, { type: "end", records: comments.length + 1 }]);
  expect(await importInto(server.url, t.workspace, file)).toMatchObject({ refusals: [] });
}

describe("where an import has made the log a billion changes long,", () => {
  it.skipIf(!hasPostgres)("a search takes a few queries", async () => {
    await importLongLog();
    // One connection of its own, so that all of its queries are counted and none of the server's.
    const pool = poolFor(server.env.DATABASE_URL);
    pool.options.max = 1;
    const { stores } = persistenceOn(pool);
    expect((await stores.changes.head(t.workspace)).seq).toBeGreaterThanOrEqual(HEAD);

    const connection = await pool.connect();
    const queries = vi.spyOn(connection, "query");
    connection.release();
    const bo = as(serverOver(stores), { workspace: t.workspace, subject: "bo" });
    expect(await bo.searchComments({ q: "absent", limit: 20 })).toMatchObject({ comments: [] });
    expect(queries.mock.calls.length).toBeGreaterThan(0);
    expect(queries.mock.calls.length).toBeLessThan(15);
  });

  it("a search finds each comment once, newest first, wherever in the log it lies", async () => {
    const imported = [1, 2, HEAD / 2, HEAD].map((seq) => {
      const { tenant: _, ...comment } = aComment(t.workspace, { body: `Needle ${seq}` });
      return { type: "comment", ...comment, seq };
    });
    await importLongLog(imported);
    const posted = await t.post({ body: "Needle" });
    await t.post({ body: "Hay" });

    const first = await t.bo.searchComments({ q: "needle", limit: 3 });
    const second = await t.bo.searchComments({ q: "needle", limit: 3, cursor: first.nextCursor });
    expect([...first.comments, ...second.comments].map(({ body }) => body)).toEqual(
      [posted, ...imported.toReversed()].map(({ body }) => body),
    );
    expect(second.nextCursor).toBeUndefined();
  });
});
