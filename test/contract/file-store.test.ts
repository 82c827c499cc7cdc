import { randomBytes, randomUUID } from "node:crypto";
import { buffer } from "node:stream/consumers";
import type { FileStore } from "@threadline/application";
import { inMemory } from "@threadline/persistence-memory";
import { beforeAll, describe, expect, it } from "vitest";
import { createS3FileStore } from "../../apps/server/src/attachments/s3/s3-file-store.ts";
import { bytesOf } from "../support/bytes.ts";
import { embeddedPool, hasPostgres, persistenceOn, postgresPool } from "../support/databases.ts";
import { newBucket } from "../support/s3.ts";
import { hasSwift } from "../support/swift.ts";

const ADAPTERS: [string, boolean, () => Promise<FileStore>][] = [
  ["memory", true, async () => inMemory().stores.attachments.database],
  ["PGlite", true, async () => persistenceOn(await embeddedPool()).stores.attachments.database],
  ["PostgreSQL", hasPostgres, async () => persistenceOn(await postgresPool()).stores.attachments.database],
  ["S3", hasSwift, async () => createS3FileStore((await newBucket()).settings)],
];

// A whole number of the database's chunks.
const EDGE = 256 * 1024;
const CONTENT = randomBytes(2 * EDGE + 100);
const GONE = { code: "NOT_FOUND" };

for (const [name, isThere, open] of ADAPTERS) {
  describe.skipIf(!isThere)(`FileStore on ${name}`, () => {
    let store: FileStore;
    let large: string;
    beforeAll(async () => {
      store = await open();
      large = await put(CONTENT);
    });

    async function put(content: Buffer, pieceBytes?: number) {
      const id = randomUUID();
      await store.put("acme", id, bytesOf(content, pieceBytes));
      return id;
    }
    const read = (id: string, start: number, end: number, workspace = "acme") =>
      buffer(store.read(workspace, id, { start, end }));

    it.each([
      [1, 1],
      [EDGE - 1, 1_000],
      [EDGE, EDGE],
      [EDGE + 1, 65_536],
      [2 * EDGE + 100, 3 * EDGE],
    ])("gives back %i bytes that came in pieces of %i", async (size, pieceBytes) => {
      const content = CONTENT.subarray(0, size);
      expect((await read(await put(content, pieceBytes), 0, size - 1)).equals(content)).toBe(true);
    });

    it.each([
      [0, 0],
      [5, 9],
      [EDGE - 1, EDGE - 1],
      [EDGE - 1, EDGE],
      [EDGE, 2 * EDGE - 1],
      [1, 2 * EDGE + 98],
      [2 * EDGE + 99, 2 * EDGE + 99],
    ])("reads the bytes from %i to %i", async (start, end) => {
      expect((await read(large, start, end)).equals(CONTENT.subarray(start, end + 1))).toBe(true);
    });

    it("stores and deletes an empty file", async () => {
      await expect(store.delete("acme", await put(Buffer.alloc(0)))).resolves.toBeUndefined();
    });

    it("deletes all of one file and no other, any number of times", async () => {
      const id = await put(CONTENT);
      for (const each of [id, id, randomUUID()]) await store.delete("acme", each);
      await expect(read(id, 0, 0)).rejects.toMatchObject(GONE);
      await expect(read(id, 2 * EDGE, 2 * EDGE)).rejects.toMatchObject(GONE);
      expect(await read(large, 0, 9)).toEqual(CONTENT.subarray(0, 10));
    });

    it("gives all of a file that is deleted while it is read, or says that it is gone", async () => {
      const id = await put(CONTENT);
      async function* deleting() {
        for await (const chunk of store.read("acme", id, { start: 0, end: CONTENT.length - 1 })) {
          await store.delete("acme", id);
          yield chunk;
        }
      }
      const outcome = await buffer(deleting()).then(
        (bytes) => bytes.equals(CONTENT) && "whole",
        ({ code }) => code,
      );
      expect(["whole", "NOT_FOUND"]).toContain(outcome);
    });

    it("fails when its source does, and can delete what it had taken", async () => {
      const id = randomUUID();
      async function* chunks() {
        yield CONTENT;
        throw new Error("The disk failed.");
      }
      await expect(store.put("acme", id, { size: 2 * CONTENT.length, chunks })).rejects.toThrow();
      await store.delete("acme", id);
      await expect(read(id, 0, 0)).rejects.toMatchObject(GONE);
    });

    it("keeps workspaces apart, whatever their names", async () => {
      const id = randomUUID();
      const names = ["a", "A", "a/", "a/../a", ".", "..", "%61", "a?b#c", "a b", "a+b", "東京"];
      await Promise.all(names.map((each) => store.put(each, id, bytesOf(Buffer.from(each)))));
      await store.delete("other", id);
      await expect(read(id, 0, 0, "other")).rejects.toMatchObject(GONE);
      const found = await Promise.all(names.map((each) => read(id, 0, Buffer.byteLength(each) - 1, each)));
      expect(found.map(String)).toEqual(names);
    });
  });
}
