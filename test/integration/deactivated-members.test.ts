import { randomUUID } from "node:crypto";
import { expect, it } from "vitest";
import { hasPostgres, poolFor, postgresUrl } from "../support/databases.ts";
import { importInto, jsonLines } from "../support/files.ts";
import { RUN_1 } from "../support/fixtures.ts";
import { serverWith } from "../support/server.ts";
import { overHttp } from "../support/transports.ts";

const DEACTIVATED = 2_000;
const workspace = "acme";

const OTHER_CONNECTIONS = `select from pg_stat_activity
  where datname = current_database() and backend_type = 'client backend' and pid <> pg_backend_pid()`;

const STATUSES_READ = `select (
    (select seq_tup_read from pg_stat_user_tables where relname = 'member_statuses') +
    (select sum(idx_tup_read) from pg_stat_user_indexes where relname = 'member_statuses')
  )::integer as count`;

it.skipIf(!hasPostgres)(
  "reads no other member's status to deactivate one, or to admit anybody afterwards",
  async () => {
    const DATABASE_URL = await postgresUrl();
    const observer = poolFor(DATABASE_URL);

    /** A connection is sure to have reported what it read only once it has closed, so the work has a server of its own. */
    async function statusesReadAfter(work: (url: string) => Promise<void>): Promise<number> {
      const server = await serverWith({ DATABASE_URL });
      await work(server.url);
      await server.stop();
      await expect.poll(async () => (await observer.query(OTHER_CONNECTIONS)).rowCount).toBe(0);
      return (await observer.query(STATUSES_READ)).rows[0].count;
    }

    const before = await statusesReadAfter(async (url) => {
      const status = () => ({ type: "memberStatus", key: randomUUID(), deactivated: true });
      const report = await importInto(url, workspace, jsonLines(Array.from({ length: DEACTIVATED }, status)));
      expect(report).toMatchObject({ imported: { memberStatus: DEACTIVATED } });
    });
    const after = await statusesReadAfter(async (url) => {
      const host = await overHttp(url, { workspace, sub: "host", roles: ["service"] });
      for (const subject of ["ana", "bo", "cy"]) {
        const member = await overHttp(url, { workspace, sub: subject });
        await member.createComment({ ...RUN_1, body: "Goodbye", mentions: ["di"] });
        await host.deactivateMember({ subject });
        await expect(member.getTimeline(RUN_1)).rejects.toMatchObject({ code: "UNAUTHENTICATED" });
      }
    });
    expect(after - before).toBeGreaterThan(0);
    expect(after - before).toBeLessThan(50);
  },
);
