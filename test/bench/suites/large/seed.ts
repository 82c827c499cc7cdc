import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { type Adapters, createContext, startImport } from "@threadline/application";
import { connectToServer, createPersistence, migrate } from "@threadline/persistence-pg";
import { RESOURCE_TYPE } from "../../workload/comments.ts";

/** Through the importer, which keeps every count right. */
export async function seed(databaseUrl: string, workspace: string, records: { type: string }[]): Promise<void> {
  const { pool, close } = connectToServer(databaseUrl, console.error);
  try {
    await migrate(pool);
    const { stores } = createPersistence(pool, { preparedStatements: true, cacheBytes: 0, log: console });
    const adapters: Partial<Adapters> = { stores, ids: { next: randomUUID }, resourceTypes: [RESOURCE_TYPE] };
    const caller = { workspace, subject: "seeder", role: "service" } as const;
    const importer = await startImport(createContext(adapters as Adapters), caller, false);
    const waiting = await importer.add(records.map((record, line) => ({ line, record })));
    assert.equal(waiting.length, 0);
    assert.equal((await importer.finish()).refused, 0);
    await pool.query("SET statement_timeout = 0; ANALYZE");
  } finally {
    await close();
  }
}
