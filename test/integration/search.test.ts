import { reindex } from "@threadline/application";
import { matches, parseQuery, termsOf } from "@threadline/search";
import { describe, expect, it } from "vitest";
import { hasPostgres, persistenceOn, poolFor, postgresPool, postgresUrl } from "../support/databases.ts";
import { importInto, jsonLines } from "../support/files.ts";
import { aComment, NOON, RUN_1 } from "../support/fixtures.ts";
import { serverOver } from "../support/post.ts";
import { as } from "../support/use-cases.ts";
import { useServer, useWorkspace } from "../support/workspace.ts";

const server = useServer();
const t = useWorkspace(server);

async function allFound(searcher: Pick<typeof t.bo, "searchComments">, q: string, limit: number) {
  const bodies: string[] = [];
  let cursor: string | undefined;
  do {
    const page = await searcher.searchComments({ q, limit, cursor });
    bodies.push(...page.comments.map(({ body }) => body));
    cursor = page.nextCursor;
  } while (cursor);
  return bodies;
}

it("finds the same over many blocks of the log, however common a word or a prefix is in each", async () => {
  // The last 900 share a block, which is enough to be sampled.
  const comments = Array.from({ length: 2_600 }, (_, n) => {
    const words = [n % 2 ? "odd" : "even", n < 2_100 && "older", n % 97 === 0 && "seldom", n >= 2_570 && "lately"];
    const { tenant: _tenant, ...comment } = aComment(t.workspace, { body: `${words.filter(Boolean).join(" ")} n${n}` });
    return { type: "comment", ...comment, seq: n < 1_700 ? 1 + n * 100 : 230_000 + n };
  });
  const header = { type: "header", version: 2, workspace: "old", exportedAt: NOON, head: 233_000, comments: 0 };
  const file = jsonLines([header, ...comments, { type: "end", records: comments.length + 1 }]);
  expect(await importInto(server.url, t.workspace, file)).toMatchObject({ refusals: [] });

  for (const q of ["old", "seld", "late", "seldom eve", "odd sel", "n12", '"even older"', "eve* old* seldom"]) {
    const expected = comments.filter((each) => matches(termsOf(each), parseQuery(q))).map(({ body }) => body);
    expect(expected.length, q).toBeGreaterThan(5);
    expect(await allFound(t.bo, q, expected.length > 200 ? 100 : 7), q).toEqual(expected.toReversed());
  }
});

describe.skipIf(!hasPostgres)("after three blocks of the log with many comments", () => {
  const [BLOCK, PER_BLOCK] = [8_192, 4_000];
  const NEWEST = ["3/4000", "3/3999"];

  async function longLog() {
    // One connection, so that its counters can be flushed.
    const pool = poolFor(await postgresUrl());
    pool.options.max = 1;
    const context = serverOver(persistenceOn(pool).stores);
    const host = as(context, { workspace: "w", subject: "host" });
    await host.createComment({ ...RUN_1, body: "Hello" });
    await pool.query(`
      insert into threadline.comments
      select copy.* from threadline.comments first, generate_series(1, 3) block, generate_series(1, ${PER_BLOCK}) n,
        jsonb_populate_record(first, jsonb_build_object(
          'id', gen_random_uuid(), 'seq', block * ${BLOCK} + n, 'body', block || '/' || n
        )) copy;
      update threadline.workspaces set head = ${4 * BLOCK}`);
    await pool.query("vacuum analyze");

    async function commentsRead() {
      await pool.query("select pg_stat_force_next_flush()");
      const { rows } = await pool.query(
        "select seq_tup_read + idx_tup_fetch as n from pg_stat_user_tables where relname = 'comments'",
      );
      return Number(rows[0].n);
    }

    async function search(q?: string) {
      const before = await commentsRead();
      const bo = as(context, { workspace: "w", subject: "bo", role: "member" });
      const { comments } = await bo.searchComments({ q, limit: 2 });
      return { found: comments.map(({ body }) => body), read: (await commentsRead()) - before };
    }
    return { host, search };
  }

  it("reads only one of them, though the newest block has none", async () => {
    const { search } = await longLog();
    for (const q of [undefined, "hel"]) {
      const { found, read } = await search(q);
      expect(found).toEqual(NEWEST);
      expect(read).toBeLessThan(PER_BLOCK * 1.5);
    }
  });

  it("reads no more than fill the page, when the newest are hidden", async () => {
    const { host, search } = await longLog();
    // More than the index is asked for by name.
    const resources = Array.from({ length: 300 }, (_, n) => ({
      resourceType: "run",
      resourceId: `${n}`,
      grants: [{ subject: n === 0 ? "ana" : "bo", role: "member" }],
    }));
    await host.setAccess({ resources });
    const hidden = { resourceType: "run", resourceId: "0", body: "Hello" };
    await Promise.all(Array.from({ length: 50 }, () => host.createComment(hidden)));

    const { found, read } = await search();
    expect(found).toEqual(NEWEST);
    expect(read).toBeLessThan(PER_BLOCK / 2);
  });
});

describe.skipIf(!hasPostgres)("with terms that an earlier release made", () => {
  /** Without a server, which would reindex them at once. */
  async function upgraded() {
    const pool = await postgresPool();
    const context = serverOver(persistenceOn(pool).stores);
    const [bo, zed] = ["bo", "zed"].map((subject) => as(context, { workspace: "w", subject }));
    const post = (who: typeof bo, body: string) => who.createComment({ resourceType: "run", resourceId: "1", body });
    await bo.syncMembers({ members: [{ subject: "k", name: "كريم" }] });
    await post(bo, "NullPointerException in fetch_context שלום");
    await post(zed, "The roadmap");
    await pool.query(`
      update threadline.members set is_unindexed = true, terms = ' كريم k';
      update threadline.comments set is_unindexed = true,
        terms = lower(replace(body, '_', ' ')) || ' =' || author || ' :run'`);
    await post(bo, "A new roadmap");
    return { pool, context, bo };
  }

  it("finds them by their words at once, and in every way once they are reindexed", async () => {
    const { context, bo } = await upgraded();
    const head = await context.stores.changes.head("w");
    const people = async () => (await bo.listMembers({ q: "کریم", limit: 5 })).members;
    expect(await allFound(bo, "road", 1)).toEqual(["A new roadmap", "The roadmap"]);
    for (const q of ["fetch_context", "שלום"]) expect(await allFound(bo, q, 1)).toHaveLength(1);
    expect([await allFound(bo, "pointer", 1), await people()]).toEqual([[], []]);

    await reindex(context, new AbortController().signal);
    expect(await allFound(bo, "road", 1)).toEqual(["A new roadmap", "The roadmap"]);
    expect(await allFound(bo, "pointer", 1)).toHaveLength(1);
    expect(await people()).toHaveLength(1);
    expect(await context.stores.changes.head("w")).toEqual(head);
  });

  it("erases their author", async () => {
    const { bo } = await upgraded();
    await bo.eraseMember({ subject: "zed" });
    const { comments } = await bo.listComments({ resourceType: "run", resourceId: "1", limit: 5 });
    expect(comments.map(({ author }) => author)).toEqual(["bo", "bo"]);
  });

  it("passes over a workspace that is being deleted", async () => {
    const { pool, context } = await upgraded();
    expect(await context.stores.search.unindexed(10)).toHaveLength(1);
    await pool.query("update threadline.workspaces set deleted_at = now()");
    expect(await context.stores.search.unindexed(10)).toEqual([]);
  });
});
