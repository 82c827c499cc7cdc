import { describe, expect, it } from "vitest";
import { hasPostgres, persistenceOn, postgresPool } from "../support/databases.ts";
import { comment, iso, issue, issueComment, issues } from "../support/github-payloads.ts";
import { mirrorOn } from "../support/mirror.ts";

const ROWS = 2_000;

describe.skipIf(!hasPostgres).each(["none", "of many tiny workspaces", "that are current"])(
  "with statistics %s",
  (statistics) => {
    it("no plan of the mirror reads a whole table or workspace", async () => {
      // One connection, so that its kept plans are the ones in use, and its counters can be flushed.
      const pool = await postgresPool();
      pool.options.max = 1;
      const { stores, github } = persistenceOn(pool);
      const { connections, enrichment } = github;
      const large = mirrorOn(stores, "large");
      await connections.set("large", { token: "sealed" });

      async function rowsRead() {
        await pool.query("select pg_stat_force_next_flush()");
        const { rows } = await pool.query(`select
          (select sum(seq_tup_read) from pg_stat_user_tables) + (select sum(idx_tup_read) from pg_stat_user_indexes) as n`);
        return Number(rows[0].n);
      }

      let nextNumber = 1e6;
      async function costs() {
        const number = nextNumber++;
        const on = { issue: issue(0, { number }) };
        const everyday = {
          delivery: () => large.deliver(issueComment("created", comment(1, { id: number }), on)),
          deletion: () => large.deliver(issues("deleted", on.issue)),
          items: () => large.call("listGitHubItems", { repositoryId: 1, limit: 20 }),
          digests: () => stores.mirror.transact("large", async ({ polling }) => polling?.loadDigests(["1/1"])),
          dueWorkspaces: () => enrichment.dueWorkspaces(iso(0)),
          enrichmentLease: () => enrichment.lease("large", iso(0)),
        };
        const measured: [string, number][] = [];
        for (const [name, run] of Object.entries(everyday)) {
          const before = await rowsRead();
          await run();
          measured.push([name, (await rowsRead()) - before]);
        }
        return measured;
      }

      async function fill(workspace: string, count: number) {
        const numbers = Array.from({ length: count }, (_, index) => index + 1);
        const event = { type: "rest.issue", status: "applied" as const, receivedAt: iso(0), payload: "{}", errors: [] };
        const events = numbers.map((n) => ({ ...event, id: `${workspace}-${n}`, texts: [`1/${n}`] }));
        const items = numbers.map((n) => ({ id: `1/${n}`, fields: { createdAt: n } }));
        await stores.mirror.transact(workspace, async (session) => {
          await session.log(events);
          await session.save("items", items);
          await session.polling?.saveDigests(items.map(({ id }) => ({ key: id, type: "rest.issue", digest: "" })));
          await session.polling?.noteActivity(numbers.map((n) => ({ table: "actors", id: String(n), at: n })));
        });
      }

      if (statistics === "of many tiny workspaces") {
        for (let n = 0; n < 50; n++) await fill(`tiny-${n}`, 1);
        await pool.query("analyze");
      }
      for (let warmUp = 0; warmUp < 6; warmUp++) await costs();
      await fill("large", ROWS);
      await fill("webhooks-only", ROWS);
      if (statistics === "that are current") await pool.query("analyze");

      await costs();
      expect((await costs()).filter(([, rows]) => rows > 200)).toEqual([]);
    });
  },
);
