import type { CheckWorkspace, Persistence } from "@threadline/persistence-pg";
import type { Pool } from "pg";
import { beforeAll, beforeEach, expect, it } from "vitest";
import { anyPool, persistenceOn } from "../support/databases.ts";
import { aComment, newWorkspace, RUN_1, RUN_2 } from "../support/fixtures.ts";
import { gate } from "../support/gate.ts";

let pool: Pool;
let otherServer: Persistence;
let cache: CheckWorkspace;
let workspace: string;
let loads: number;

beforeAll(async () => {
  pool = await anyPool();
  otherServer = persistenceOn(pool);
});

beforeEach(async () => {
  [cache, workspace, loads] = [persistenceOn(pool).check, newWorkspace(), 0];
  await write(RUN_2);
});

const write = (resource = RUN_1) => otherServer.stores.comments.add(aComment(workspace, resource));

/** Gives the number of the load that the answer came from. */
async function read(resource = RUN_1, byteLength = 1) {
  const load = async () => ({ load: ++loads, byteLength });
  return (await (await cache(workspace)).remember(resource, "page", load)).load;
}

it("loads again only what has changed", async () => {
  expect([await read(), await read(RUN_2), await read()]).toEqual([1, 2, 1]);
  await write();
  expect([await read(), await read(RUN_2)]).toEqual([3, 2]);
});

it("keeps what is settled as comments are added, and drops it on any other change", async () => {
  const comment = await write();
  const load = async () => ({ load: ++loads, byteLength: 1, isSettled: true });
  const readSettled = async () => (await (await cache(workspace)).remember(RUN_1, "full", load)).load;
  expect([await readSettled(), await read()]).toEqual([1, 2]);
  await write();
  expect([await readSettled(), await read()]).toEqual([1, 3]);
  await otherServer.stores.comments.remove(workspace, comment.id, { actor: "bo", at: comment.createdAt });
  expect([await readSettled(), await read()]).toEqual([4, 5]);
});

it("frees the room of what an added comment drops", async () => {
  await read(RUN_2, 300_000);
  for (let round = 0; round < 3; round++) {
    await read(RUN_1, 400_000);
    await write();
  }
  expect(await read(RUN_2)).toBe(1);
});

it("drops a load that a write overtook", async () => {
  const slow = gate();
  const load = () => slow.opened.then(() => ({ load: ++loads, byteLength: 1 }));
  const overtaken = (await cache(workspace)).remember(RUN_1, "page", load);
  await write();
  await cache(workspace);
  slow.open();
  await overtaken;
  expect(await read()).toBe(2);
});

it("does not keep a failure", async () => {
  const failing = (await cache(workspace)).remember(RUN_1, "page", () => Promise.reject(new Error("No")));
  await expect(failing).rejects.toThrow("No");
  expect(await read()).toBe(1);
});

it("starts again when the log cannot say what changed", async () => {
  await read();
  await write();
  await pool.query("delete from threadline.changes where workspace = $1", [workspace]);
  expect(await read()).toBe(2);
});

it("stays within its size", async () => {
  const sizes = [await read(RUN_1, 600_000), await read(RUN_2, 600_000), await read(RUN_1, 600_000)];
  expect(sizes).toEqual([1, 2, 3]);
});

it("does not keep what is larger than it", async () => {
  expect([await read(RUN_1, 2_000_000), await read(RUN_1, 2_000_000), await read(), await read()]).toEqual([
    1, 2, 3, 3,
  ]);
});
