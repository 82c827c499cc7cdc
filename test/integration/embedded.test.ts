import { fsyncSync } from "node:fs";
import type { Pool } from "pg";
import { beforeAll, expect, it, vi } from "vitest";
import { embeddedPool, persistenceOn } from "../support/databases.ts";
import { post, serverOver } from "../support/post.ts";

vi.mock("node:fs", async (original) => {
  const fs = await original<typeof import("node:fs")>();
  return { ...fs, fsyncSync: vi.fn(fs.fsyncSync) };
});

let pool: Pool;
beforeAll(async () => {
  pool = await embeddedPool();
});

it("flushes each commit to the disk before it answers", async () => {
  const context = serverOver(persistenceOn(pool).stores);
  for (let count = 0; count < 3; count++) {
    vi.mocked(fsyncSync).mockClear();
    await post(context, "acme");
    expect(fsyncSync).toHaveBeenCalled();
  }
});

it("analyzes and checkpoints by itself", async () => {
  const redo = async () => (await pool.query("select redo_lsn from pg_control_checkpoint()")).rows[0].redo_lsn;
  const before = await redo();
  await pool.query("create table filler as select repeat('x', 1000) from generate_series(1, 20000)");

  const estimate = async () => (await pool.query("select reltuples from pg_class where relname = 'filler'")).rows[0];
  await expect.poll(estimate, { timeout: 20_000, interval: 200 }).toEqual({ reltuples: 20_000 });
  await expect.poll(redo).not.toBe(before);
});
