import { type FileEditor, WINDOW_BYTES } from "../file-editor.ts";
import { cleanItems } from "./heif-items.ts";
import { type Box, boxesIn } from "./read-boxes.ts";

// A motion photo's video, and Samsung's additions.
const APPENDED = ["mpvd", "sefd"];
const METADATA = ["udta", "meta", "uuid"];
// Each maker has its own layout, so a box goes whole if it has one of these names anywhere.
const LOCATION = /\xa9xyz|loci|location|gps|xmpmeta|exif/i;
const OVERLAP_BYTES = 16;

export async function cleanBoxes(file: FileEditor): Promise<boolean> {
  let end = 0;
  for await (const box of boxesIn(file, 0, file.size)) {
    if (box.type === "meta") await cleanItems(file, box);
    else await cleanBox(file, box, ["moov", "trak"]);
    end = box.end;
  }
  return end <= file.size;
}

async function cleanBox(file: FileEditor, box: Box, [container, ...deeper]: string[]): Promise<void> {
  if (box.type === container) {
    for await (const child of boxesIn(file, box.content, box.end)) await cleanBox(file, child, deeper);
  } else if (APPENDED.includes(box.type) || (METADATA.includes(box.type) && (await namesLocation(file, box)))) {
    await file.write(box.start + 4, Buffer.from("free"));
    await file.zero(box.content, box.end);
  }
}

async function namesLocation(file: FileEditor, { content, end }: Box): Promise<boolean> {
  for (let at = content; at < Math.min(end, file.size); at += WINDOW_BYTES - OVERLAP_BYTES) {
    if (LOCATION.test(await file.text(at, end - at))) return true;
  }
  return false;
}
