import { migrate } from "@threadline/persistence-pg";
import { expect, it } from "vitest";
import { anyPool, hasPostgres, poolFor, postgresUrl } from "../support/databases.ts";

it.skipIf(!hasPostgres)("runs once when servers start together, and stays inside its schema", async () => {
  const url = await postgresUrl();
  const runs = await Promise.all(Array.from({ length: 4 }, () => migrate(poolFor(url))));
  expect(runs.filter((ran) => ran.length > 0)).toHaveLength(1);

  const schemas = await poolFor(url).query("select distinct schemaname from pg_stat_user_tables");
  expect(schemas.rows).toEqual([{ schemaname: "threadline" }]);
});

it("refuses a database newer than the code", async () => {
  const pool = await anyPool();
  await pool.query("insert into threadline.migrations values ('999-future', '2099-01-01T00:00:00.000Z')");
  await expect(migrate(pool)).rejects.toThrow(/newer than this version.*999-future/);
});

it.skipIf(!hasPostgres)("refuses a session default that its SQL cannot work under", async () => {
  const url = `${await postgresUrl()}?options=-c%20default_transaction_isolation%3Dserializable`;
  await expect(migrate(poolFor(url))).rejects.toThrow(/is serializable.*ALTER ROLE/);
});
