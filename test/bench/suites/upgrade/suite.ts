import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { createDatabase } from "../../../support/postgres.ts";
import { countRows } from "../../database.ts";
import { formatNumber, markdownTable } from "../../report.ts";
import { withSeeded } from "../../seeded-database.ts";
import { withServer } from "../../servers/server-process.ts";
import { startThreadline } from "../../servers/threadline.ts";
import { createClient } from "../operations/client.ts";
import { http } from "../operations/transports.ts";
import type { Suite } from "../suite.ts";
import { FIRST_RESOURCE, fillAsReleased, READER } from "./seed.ts";

const TABLES = ["comments", "notifications"];

/** Migrates a database that an earlier release has filled, and makes the first requests on it. */
export const upgrade: Suite = {
  name: "upgrade",
  scenarioNames: ["upgrade"],
  isOptional: true,

  async run(postgresUrl, options) {
    assert(options.released, "Give --released the folder of a built earlier release.");
    return withSeeded(postgresUrl, { ...options, checkout: options.released, settings: {} }, async (seeded) => {
      const old = await seeded(`released_${options.comments}`, (origin) => fillAsReleased(origin, options.comments));
      const { url, drop } = await createDatabase(postgresUrl, old.name);
      try {
        const counts = () => Promise.all(TABLES.map((table) => countRows(url, `threadline.${table}`)));
        const before = await counts();
        const startedAt = performance.now();
        const command = [join(options.checkout, "bin/threadline.js"), "migrate"];
        await promisify(execFile)(process.execPath, command, { env: { DATABASE_URL: url } });
        const seconds = (performance.now() - startedAt) / 1000;
        assert.deepEqual(await counts(), before);

        const start = () => startThreadline("upgraded", { DATABASE_URL: url }, options);
        return markdownTable(
          ["After an upgrade", ""],
          [
            ["Comments, notifications", before.map((count) => formatNumber(count)).join("; ")],
            ["`threadline migrate`", `${formatNumber(seconds, 1)} s`],
            ...(await withServer(start, ({ origin }) => firstRequests(origin))),
          ],
        );
      } finally {
        await drop();
      }
    });
  },
};

async function firstRequests(origin: string): Promise<string[][]> {
  const client = createClient(origin);
  const requests = [
    ["getTimeline", { ...FIRST_RESOURCE, from: "end" }, "entries"],
    ["listNotificationThreads", {}, "threads"],
    ["createComment", { ...FIRST_RESOURCE, body: "Upgraded" }, "id"],
    ["searchComments", { q: "upgraded" }, "comments"],
  ] as const;
  const rows: string[][] = [];
  for (const [name, input, field] of requests) {
    const { ms, answer } = await client.time(http, name, input, { subject: READER });
    assert(Reflect.get(answer as object, field).length > 0, `${name} gave nothing`);
    rows.push([`The first ${name}`, `${formatNumber(ms)} ms`]);
  }
  return rows;
}
