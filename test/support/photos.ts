import { crc32 } from "node:zlib";
import sharp from "sharp";

/** Every fixture names its place with this, so a search of the bytes finds any that is left. */
export const PLACE = "Harbour Lane";
export const XMP = `<x:xmpmeta xmlns:x="adobe:ns:meta/"><city>${PLACE}</city></x:xmpmeta>`;

export function bytes(...parts: (string | Uint8Array)[]) {
  return Buffer.concat(parts.map((part) => (typeof part === "string" ? Buffer.from(part, "latin1") : part)));
}

export function uint(value: number, length = 4) {
  return Buffer.from(value.toString(16).padStart(length * 2, "0"), "hex");
}

/** Blue, with a red band of 20 pixels at the left. */
export function picture(width = 60, height = 40) {
  return sharp({ create: { width: width - 20, height, channels: 3, background: "blue" } }).extend({
    left: 20,
    background: "red",
  });
}

/** Taken with the phone on its side: it is shown 40 wide and 60 high, with the red band on top. */
export async function photo(format: "jpeg" | "png" | "webp" | "avif") {
  return sharp(await picture().png().toBuffer())
    .withMetadata({ orientation: 6 })
    .withExif({ IFD3: { GPSLatitude: "51/1 30/1 0/1", GPSMapDatum: PLACE } })
    .withXmp(XMP)
    .toFormat(format)
    .toBuffer();
}

export function pngChunk(type: string, content: string | Buffer) {
  const chunk = bytes(type, content);
  return bytes(uint(chunk.length - 4), chunk, uint(crc32(chunk)));
}

export async function pngThatClaims(width: number, height: number) {
  const png = await picture().png().toBuffer();
  const header = pngChunk("IHDR", bytes(uint(width), uint(height), png.subarray(24, 29)));
  return bytes(png.subarray(0, 8), header, png.subarray(33));
}
