import type { FileEditor } from "../file-editor.ts";
import { cleanSegments } from "./jpeg.ts";

const GPS = 34853;
const POINTERS = [330, 34665, GPS];
const PICTURES = [273, 513];
// XMP, IPTC, Photoshop's resources and C2PA.
const METADATA = [700, 33723, 34377, 52545];
const MAKER_NOTES = [37500, 50740];
const BYTES_BY_TYPE = [0, 1, 1, 2, 4, 8, 1, 1, 2, 4, 8, 4, 8, 4];

/** Here the tags describe the pixels too, so only some can go. */
export async function cleanTiff(file: FileEditor, type: string): Promise<boolean> {
  const isLittleEndian = (await file.text(0, 2)) === "II";
  const number = (at: number, length: number): Promise<number> => file.number(at, length, isLittleEndian);
  // A camera's own raw format cannot be developed without its maker's notes.
  const unwanted = /canon|nikon|sony/.test(type) ? METADATA : [...METADATA, ...MAKER_NOTES];
  // A map's iterator also visits what is added meanwhile, and each key once.
  const directories = new Map([[await number(4, 4), { isGps: false }]]);

  for (const [start, { isGps }] of directories) {
    if (start < 8) continue;
    const end = Math.min(start + 2 + 12 * (await number(start, 2)), file.size);
    for (let entry = start + 2; entry + 12 <= end; entry += 12) {
      const tag = await number(entry, 2);
      const length = (BYTES_BY_TYPE[await number(entry + 2, 2)] ?? 0) * (await number(entry + 4, 4));
      const value = length > 4 ? await number(entry + 8, 4) : entry + 8;
      if (isGps || unwanted.includes(tag)) {
        await file.zero(value, value + length);
      } else if (POINTERS.includes(tag)) {
        for (let at = value; at < Math.min(value + length, file.size); at += 4) {
          directories.set(await number(at, 4), { isGps: tag === GPS });
        }
      } else if (PICTURES.includes(tag) && length === 4) {
        const picture = await number(value, 4);
        if (/^\xff\xd8\xff[\xe0-\xef]/.test(await file.text(picture, 4))) await cleanSegments(file, picture);
      }
    }
    if (isGps) await file.zero(start, end);
    else directories.set(await number(end, 4), { isGps: false });
  }
  return true;
}
