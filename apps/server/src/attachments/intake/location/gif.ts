import type { FileEditor } from "../file-editor.ts";

const EXTENSION = 0x21;
const FRAME = 0x2c;
const END = 0x3b;
const COMMENT = 0xfe;
const METADATA = /^\xff.(XMP Data|MGKIPTC|MGK8BIM|C2PA_GIF)/s;

export async function cleanGif(file: FileEditor): Promise<boolean> {
  let at = 13 + paletteBytes(await file.number(10, 1));
  while (at < file.size) {
    const kind = await file.number(at, 1);
    if (kind === END) {
      file.cutAt(at + 1);
      return true;
    }
    if (kind !== FRAME && kind !== EXTENSION) return false;
    const isMetadata = kind === EXTENSION && METADATA.test(await file.text(at + 1, 10));
    if (isMetadata) await file.write(at + 1, Buffer.of(COMMENT));
    at += kind === FRAME ? 11 + paletteBytes(await file.number(at + 9, 1)) : 2;
    let length: number;
    do {
      length = await file.number(at, 1);
      if (isMetadata) await file.zero(at + 1, at + 1 + length);
      at += 1 + length;
    } while (length > 0);
  }
  return false;
}

function paletteBytes(flags: number): number {
  return flags & 0x80 ? 3 * 2 ** ((flags & 7) + 1) : 0;
}
