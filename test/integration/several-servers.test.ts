import { describe, expect, it } from "vitest";
import { hasPostgres, poolFor, postgresUrl } from "../support/databases.ts";
import { RUN_1 } from "../support/fixtures.ts";
import { serverWith } from "../support/server.ts";
import { overHttp } from "../support/transports.ts";

describe.skipIf(!hasPostgres)("on one database", () => {
  it("a write on one server is in the very next read on the other, while others read too", async () => {
    const DATABASE_URL = await postgresUrl();
    const servers = await Promise.all([serverWith({ DATABASE_URL }), serverWith({ DATABASE_URL })]);
    const [writer, reader] = await Promise.all(servers.map(({ url }) => overHttp(url, { workspace: "acme" })));

    let writing = true;
    const bystanders = Array.from({ length: 4 }, async () => {
      while (writing) await reader.listComments(RUN_1);
    });
    try {
      for (let round = 0; round < 50; round++) {
        const comment = await writer.createComment({ ...RUN_1, body: `Round ${round}` });
        expect(await reader.listComments(RUN_1)).toEqual({ comments: [comment] });
        await writer.deleteComment({ id: comment.id });
        expect(await reader.listComments(RUN_1)).toEqual({ comments: [] });
      }
    } finally {
      writing = false;
      await Promise.all(bystanders);
    }
  });

  it("a token that one server knows well is refused as soon as the other has deactivated its person", async () => {
    const DATABASE_URL = await postgresUrl();
    const [first, second] = await Promise.all([serverWith({ DATABASE_URL }), serverWith({ DATABASE_URL })]);
    const host = await overHttp(first.url, { workspace: "acme", sub: "host", roles: ["service"] });
    const ana = await overHttp(second.url, { workspace: "acme", sub: "ana" });
    for (let round = 0; round < 3; round++) {
      for (let read = 0; read < 3; read++) expect(await ana.listComments(RUN_1)).toEqual({ comments: [] });
      await host.deactivateMember({ subject: "ana" });
      await expect(ana.listComments(RUN_1)).rejects.toThrow(/deactivated/);
      await host.reactivateMember({ subject: "ana" });
    }
  });

  it("a server outlives the loss of its connections", async () => {
    const DATABASE_URL = await postgresUrl();
    const bo = await overHttp((await serverWith({ DATABASE_URL })).url, { workspace: "acme" });
    const comment = await bo.createComment({ ...RUN_1, body: "Hi" });
    await poolFor(DATABASE_URL).query(`select pg_terminate_backend(pid) from pg_stat_activity
      where datname = current_database() and pid <> pg_backend_pid()`);
    await expect.poll(() => bo.listComments(RUN_1)).toEqual({ comments: [comment] });
  });
});
