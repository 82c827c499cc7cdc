import type { ThreadlineError } from "@threadline/domain";
import type { Context } from "../ports.ts";
import type { Snapshot } from "../stores.ts";
import { only } from "../transfer/export-rows.ts";
import { openFile } from "./read-attachment.ts";
import { type AttachmentRow, attachments } from "./tables.ts";

const BYTES_PER_LINE = 192 * 1024;

/** A piece of a file. Its comment's line has the name. */
export interface AttachmentRecord {
  id: string;
  commentId: string;
  offset: number;
  size: number;
  base64: string;
  /** The file was deleted while the export was written. */
  deleted?: true;
}

type Line = { type: "attachment" } & AttachmentRecord;

export async function* exportAttachments(
  snapshot: Snapshot,
  subject: string | undefined,
  context: Context,
): AsyncGenerator<Line[]> {
  const { workspace } = snapshot.rows;
  const posted = { ...only("uploader", subject), commentId: { isSet: true } };
  for await (const page of snapshot.scan(attachments, posted)) {
    for (const row of page) {
      // The database ends a snapshot that is idle for long, as it is while files come from S3.
      if (row.place === "s3") await snapshot.stores.tables.load(workspace, []);
      try {
        yield* linesOf(row, openFile({ ...context, stores: snapshot.stores }, workspace, row).read());
      } catch (error) {
        // S3 is no part of the snapshot.
        const isGone = (error as ThreadlineError).code === "NOT_FOUND";
        if (!isGone || (await context.read(workspace).get(attachments.byKey(row)))) throw error;
        yield [{ ...lineOf(row, 0, []), deleted: true }];
      }
    }
  }
}

async function* linesOf(row: AttachmentRow, chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Line[]> {
  let pieces: Uint8Array[] = [];
  let [offset, read] = [0, 0];
  for await (const chunk of chunks) {
    // A store may give the whole file at once.
    for (let start = 0; start < chunk.length; start += BYTES_PER_LINE) {
      const piece = chunk.subarray(start, start + BYTES_PER_LINE);
      pieces.push(piece);
      read += piece.length;
      if (read - offset < BYTES_PER_LINE || read === row.size) continue;
      yield [lineOf(row, offset, pieces)];
      [pieces, offset] = [[], read];
    }
  }
  yield [lineOf(row, offset, pieces)];
}

function lineOf({ id, commentId, size }: AttachmentRow, offset: number, pieces: Uint8Array[]): Line {
  const base64 = Buffer.concat(pieces).toString("base64");
  return { type: "attachment", id, commentId: commentId as string, offset, size, base64 };
}
