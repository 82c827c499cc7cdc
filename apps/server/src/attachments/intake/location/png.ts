import { crc32 } from "node:zlib";
import { type FileEditor, WINDOW_BYTES } from "../file-editor.ts";
import { cleanExif } from "./exif.ts";

const METADATA = /^(tEXt|zTXt|iTXt|exIf|zxIf|tXMP|caBX|meTa)/;
// Diagram editors keep their source in a text chunk, and cannot open the file without it.
const HARMLESS_TEXT =
  /^.{4}(Software|Creation Time|date:\w+|mxfile|mxGraphModel|plantuml|application\/vnd\.excalidraw\+json)\0/;
// By the case of its letters, this is a private chunk that decoders pass over.
const BLANK = Buffer.from("voId");

export async function cleanPng(file: FileEditor): Promise<boolean> {
  for (let at = 8; at + 8 <= file.size; ) {
    const end = at + 8 + (await file.number(at, 4));
    const start = await file.text(at + 4, 48);
    if (start.startsWith("IEND")) {
      file.cutAt(at + 12);
      return file.size === at + 12;
    }
    if (start.startsWith("eXIf")) {
      await cleanExif(file, at + 8, end);
      await writeChecksum(file, at + 4, end);
    } else if (METADATA.test(start) && !HARMLESS_TEXT.test(start)) {
      await file.write(at + 4, BLANK);
      await file.zero(at + 8, end);
      await writeChecksum(file, at + 4, end);
    }
    at = end + 4;
  }
  return false;
}

async function writeChecksum(file: FileEditor, start: number, end: number): Promise<void> {
  let sum = 0;
  for (let at = start; at < Math.min(end, file.size); at += WINDOW_BYTES) {
    sum = crc32(await file.read(at, end - at), sum);
  }
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(sum);
  await file.write(end, bytes);
}
