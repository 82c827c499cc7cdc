import type { FileEditor } from "../file-editor.ts";

export const EXIF_PREFIX = "Exif\0\0";
const ORIENTATION = 0x0112;

/** Leaves only the orientation. Turning the pixels instead would mean encoding them again. */
export async function cleanExif(file: FileEditor, start: number, end: number): Promise<void> {
  const tiff = (await file.text(start, 6)) === EXIF_PREFIX ? start + 6 : start;
  const orientation = await orientationIn(file, tiff, end);
  await file.zero(tiff, end);
  // A big-endian header, and one directory with one entry.
  const kept = Buffer.from(
    `4d4d002a00000008 0001 011200030000000100 0${orientation}0000 00000000`.replaceAll(" ", ""),
    "hex",
  );
  if (tiff < end) await file.write(tiff, kept.subarray(0, end - tiff));
}

async function orientationIn(file: FileEditor, tiff: number, end: number): Promise<number> {
  const isLittleEndian = (await file.text(tiff, 2)) === "II";
  const directory = tiff + (await file.number(tiff + 4, 4, isLittleEndian));
  const count = await file.number(directory, 2, isLittleEndian);
  const last = Math.min(directory + 2 + count * 12, end, file.size) - 12;
  for (let entry = directory + 2; entry <= last; entry += 12) {
    if ((await file.number(entry, 2, isLittleEndian)) !== ORIENTATION) continue;
    const value = await file.number(entry + 8, 2, isLittleEndian);
    if (value >= 1 && value <= 8) return value;
  }
  return 1;
}
