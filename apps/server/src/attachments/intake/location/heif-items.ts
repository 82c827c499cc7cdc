import type { FileEditor } from "../file-editor.ts";
import { cleanExif } from "./exif.ts";
import { type Box, boxesIn } from "./read-boxes.ts";

// XMP is a "mime" item, and Apple's own notes are a "uri " item.
const METADATA = ["Exif", "mime", "uri "];
const IN_IDAT = 1;

interface Extent {
  id: number;
  method: number;
  offset: number;
  length: number;
}

/** In HEIC and AVIF, metadata are items beside the pictures. One box lists their types, and another their places. */
export async function cleanItems(file: FileEditor, meta: Box): Promise<void> {
  const boxes: Record<string, Box> = {};
  for await (const box of boxesIn(file, meta.content + 4, meta.end)) {
    if (["iinf", "iloc", "idat"].includes(box.type)) boxes[box.type] = box;
  }
  const { iinf, iloc, idat } = boxes;
  if (!iinf || !iloc) return;

  const types = await metadataTypes(file, iinf);
  for await (const { id, method, offset, length } of extentsIn(file, iloc)) {
    if (!types.has(id)) continue;
    const start = offset + (method === IN_IDAT ? (idat?.content ?? file.size) : 0);
    const end = length ? start + length : file.size;
    // EXIF begins with the distance to its header, which is short.
    const header = start + 4 + (await file.number(start, 4));
    if (types.get(id) === "Exif" && header < Math.min(end, start + 32)) await cleanExif(file, header, end);
    else await file.zero(start, end);
  }
}

async function metadataTypes(file: FileEditor, iinf: Box): Promise<Map<number, string>> {
  const types = new Map<number, string>();
  const countBytes = (await file.number(iinf.content, 1)) === 0 ? 2 : 4;
  for await (const { content } of boxesIn(file, iinf.content + 4 + countBytes, iinf.end)) {
    const idBytes = (await file.number(content, 1)) < 3 ? 2 : 4;
    const type = await file.text(content + 4 + idBytes + 2, 4);
    if (METADATA.includes(type)) types.set(await file.number(content + 4, idBytes), type);
  }
  return types;
}

async function* extentsIn(file: FileEditor, iloc: Box): AsyncGenerator<Extent> {
  let at = iloc.content;
  function next(length: number): Promise<number> {
    at += length;
    return file.number(at - length, length);
  }

  const version = (await next(4)) >>> 24;
  const widths = await next(2);
  const idBytes = version < 2 ? 2 : 4;
  for (let items = await next(idBytes); items > 0 && at < Math.min(iloc.end, file.size); items--) {
    const id = await next(idBytes);
    const method = version > 0 ? (await next(2)) & 15 : 0;
    // This passes over the data reference.
    at += 2;
    const base = await next((widths >> 4) & 15);
    for (let extents = await next(2); extents > 0; extents--) {
      // This passes over the extent's index.
      if (version > 0) at += widths & 15;
      const offset = base + (await next(widths >> 12));
      const length = await next((widths >> 8) & 15);
      if (at <= file.size) yield { id, method, offset, length };
    }
  }
}
