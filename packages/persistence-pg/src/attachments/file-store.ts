import type { FileStore } from "@threadline/application";
import { notFound } from "@threadline/domain";
import { sql } from "kysely";
import type { Adapter } from "../adapter.ts";
import { query } from "../database/query.ts";

// Part of the stored format: a range finds its rows by it.
const CHUNK_BYTES = 256 * 1024;
// Bytes come back as hex text. A whole chunk of that outgrows the buffers of pg and V8, and costs three times as much.
const SLICE_BYTES = 32 * 1024;

/** Each chunk is a statement of its own, so that no connection waits for a slow client or is kept from other workspaces. */
export function createFileStore({ db, fair }: Adapter): FileStore {
  const inTurn = <Result>(workspace: string, work: () => Promise<Result>): Promise<Result> =>
    fair.run(`${workspace}\0files`, work);

  return {
    async put(workspace, fileId, { chunks }) {
      let position = 0;
      for await (const bytes of evenChunks(chunks())) {
        const row = { workspace, fileId, position: position++, bytes };
        await inTurn(workspace, () => db.rows(query.insertInto("fileChunks").values(row)));
      }
    },

    async *read(workspace, fileId, { start, end }) {
      for (let position = Math.floor(start / CHUNK_BYTES); position * CHUNK_BYTES <= end; position++) {
        const offset = position * CHUNK_BYTES;
        const [first, last] = [Math.max(start - offset, 0), Math.min(end - offset, CHUNK_BYTES - 1)];
        const slices = sql<{ bytes: Uint8Array }>`
          select substring(bytes from start + 1 for least(${sql.lit(SLICE_BYTES)}, ${last}::int + 1 - start)) as bytes
          from threadline.file_chunks, generate_series(${first}::int, ${last}::int, ${sql.lit(SLICE_BYTES)}) as start
          where workspace = ${workspace} and file_id = ${fileId} and position = ${position}
          order by start`;
        const rows = await inTurn(workspace, () => db.rows(slices));
        if (rows.length === 0) throw notFound("The file has been deleted.");
        for (const { bytes } of rows) yield bytes;
      }
    },

    async delete(workspace, fileId) {
      const chunks = query.deleteFrom("fileChunks").where("workspace", "=", workspace).where("fileId", "=", fileId);
      await inTurn(workspace, () => db.transaction((tx) => tx.rows(chunks)));
    },
  };
}

/** The same buffer is given each time. */
async function* evenChunks(pieces: AsyncIterable<Uint8Array>): AsyncGenerator<Buffer> {
  const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
  let filled = 0;
  for await (const piece of pieces) {
    for (let taken = 0; taken < piece.length; ) {
      const part = piece.subarray(taken, taken + CHUNK_BYTES - filled);
      chunk.set(part, filled);
      taken += part.length;
      filled = (filled + part.length) % CHUNK_BYTES;
      if (filled === 0) yield chunk;
    }
  }
  if (filled > 0) yield chunk.subarray(0, filled);
}
