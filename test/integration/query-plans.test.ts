import * as useCases from "@threadline/application";
import type { Caller } from "@threadline/domain";
import { migrate } from "@threadline/persistence-pg";
import { describe, expect, it } from "vitest";
import { hasPostgres, persistenceOn, poolFor, postgresUrl } from "../support/databases.ts";
import { aComment, NOON, RUN_1 } from "../support/fixtures.ts";
import { contextOver, nthId, runFeed } from "../support/use-cases.ts";

const COMMENTS = 10_000;
const caller: Caller = { workspace: "large", subject: "bo", role: "service" };

/** The paged reads and single writes, whose cost must not depend on how much else there is. */
function everyday(id: string): [string, object][] {
  return [
    ["createComment", { ...RUN_1, parentId: id, body: "@ana rare", idempotencyKey: id }],
    ["getComment", { id }],
    ["editComment", { id, body: "edited" }],
    ["listRevisions", { id }],
    ["addReaction", { id, emoji: "👍" }],
    ["resolveThread", { id }],
    ["listComments", RUN_1],
    ["listComments", { ...RUN_1, status: "resolved" }],
    ["getTimeline", { ...RUN_1, from: "end" }],
    ["getTimeline", { ...RUN_1, around: id }],
    ["listReplies", { id }],
    ["searchComments", { q: "rare" }],
    ["countComments", { resourceType: "run", resourceIds: ["1", "2"], unread: true }],
    ["listNotifications", {}],
    ["readNotifications", { ids: ["1"] }],
    ["setFollow", { ...RUN_1, threadId: id, state: "muted" }],
    ["listChanges", {}],
    ["markResourceRead", RUN_1],
    ["listResources", {}],
    ["listMembers", {}],
    ["deleteComment", { id }],
  ];
}

describe.skipIf(!hasPostgres).each(["none", "of many tiny workspaces", "that are current"])(
  "with statistics %s",
  (statistics) => {
    it("no plan reads a whole table or workspace", async () => {
      const url = await postgresUrl();
      await migrate(poolFor(url));
      // One connection, so that its kept plans are the ones in use, and its counters can be flushed.
      const pool = poolFor(url);
      pool.options.max = 1;
      const { stores } = persistenceOn(pool, { cacheBytes: 0 });
      const context = contextOver(stores);
      const addMany = (count: number, comment: (n: number) => ReturnType<typeof aComment>) =>
        Promise.all(Array.from({ length: count }, (_, n) => stores.comments.add(comment(n))));

      async function rowsRead() {
        await pool.query("select pg_stat_force_next_flush()");
        const { rows } = await pool.query(`select
        (select sum(seq_tup_read) from pg_stat_user_tables) + (select sum(idx_tup_read) from pg_stat_user_indexes) as n`);
        return Number(rows[0].n);
      }

      let round = 0;
      async function costs() {
        const id = nthId(1e6 + round++);
        await stores.comments.add(aComment("large", { id }));
        const measured: [string, number][] = [];
        for (const [name, input] of everyday(id)) {
          const before = await rowsRead();
          await useCases[name](context, caller, { limit: 20, ...input });
          measured.push([name, (await rowsRead()) - before]);
        }
        return measured;
      }

      if (statistics === "of many tiny workspaces") {
        await addMany(600, (n) => aComment(`tiny-${n}`, { mentions: ["ana"] }));
        for (let n = 0; n < 100; n++) await runFeed(stores, `tiny-${n}`);
        await pool.query("analyze");
      }
      for (let warmUp = 0; warmUp < 6; warmUp++) await costs();
      for (let added = 0; added < COMMENTS; added += 2_000) {
        await addMany(2_000, (n) =>
          aComment("large", { resourceId: n % 2 ? "1" : `other-${n}`, author: `u${n % 50}` }),
        );
      }
      const event = { ...RUN_1, seq: 1, at: NOON, actor: "ana", isEdit: false, mentioned: [] };
      const { items } = await stores.comments.list("large", { ...RUN_1, limit: 2_000 });
      await stores.notifications.deliver(
        "large",
        items.map(({ id }) => ({ recipient: "bo", kind: "comment_reply", event: { ...event, commentId: id } })),
      );
      if (statistics === "that are current") await pool.query("analyze");

      await costs();
      expect((await costs()).filter(([, rows]) => rows > 500)).toEqual([]);
    });
  },
);
