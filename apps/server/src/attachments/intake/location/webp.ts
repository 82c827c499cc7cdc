import type { FileEditor } from "../file-editor.ts";
import { cleanExif } from "./exif.ts";

const HAS_XMP = 0x04;

export async function cleanWebp(file: FileEditor): Promise<boolean> {
  const declaredSize = 8 + (await file.number(4, 4, true));
  file.cutAt(declaredSize);
  for (let at = 12; at + 8 <= file.size; ) {
    const name = await file.text(at, 4);
    const length = await file.number(at + 4, 4, true);
    const end = at + 8 + length;
    if (name === "VP8X") await file.write(at + 8, Buffer.of((await file.number(at + 8, 1)) & ~HAS_XMP));
    if (name === "EXIF") await cleanExif(file, at + 8, end);
    if (/^(XMP.|C2PA|PSAI)/s.test(name)) {
      await file.write(at, Buffer.from("JUNK"));
      await file.zero(at + 8, end);
    }
    at = end + (length % 2);
  }
  return file.size === declaredSize;
}
