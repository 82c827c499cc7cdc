import { gzipSync } from "node:zlib";
import { expect, it } from "vitest";
import { examined } from "../../../../../test/support/inspected.ts";
import { bytes, picture, uint } from "../../../../../test/support/photos.ts";

const BINARY = "application/octet-stream";
const ZIP_ENTRY = bytes("PK\x03\x04", Buffer.alloc(22), "\x01\0\0\0a");

it.each([
  ["nothing", "", "text/plain"],
  ["SVG", '<?xml version="1.0"?><svg xmlns="http://www.w3.org/2000/svg"/>', "text/plain"],
  ["JSON after a byte order mark", '\ufeff{"a":1}', "text/plain"],
  ["a table that starts as a bitmap does", "BMI,age\n22,40\n", "text/plain"],
  ["a text that starts as a GIF does", "GIF89a is the later version; use it.", "text/plain"],
  ["characters across the pieces that are read", "€".repeat(50_000), "text/plain"],
  ["a text with a late NUL", `${"a".repeat(100_000)}\0`, BINARY],
  ["half a character at the end", bytes("abc\xe2\x82"), BINARY],
  ["Latin-1", bytes("caf\xe9 noir"), BINARY],
  ["a PDF in ASCII", "%PDF-1.4\n%%EOF\n", "application/pdf"],
  ["gzip", gzipSync("log"), "application/gzip"],
  ["a zip of very many entries", Buffer.alloc(ZIP_ENTRY.length * 100_000, ZIP_ENTRY), "application/zip"],
  ["TIFF", await picture().tiff().toBuffer(), "image/tiff"],
  ["HEIC", bytes(uint(16), "ftypheic", uint(0)), "image/heic"],
])("tells the type of %s, and neither changes nor decodes it", async (_name, content, type) => {
  const file = Buffer.from(content);
  const { cleaned, ...found } = await examined(file);
  expect(found).toEqual({ type });
  expect(cleaned.equals(file)).toBe(true);
});

it.each(["jpeg", "png", "gif", "webp", "avif"] as const)("names a loader only for a whole %s", async (format) => {
  const file = await picture().toFormat(format).toBuffer();
  expect(await examined(file)).toEqual({ type: `image/${format}`, loader: expect.any(String), cleaned: file });
  const truncated = file.subarray(0, -1);
  expect(await examined(truncated)).toEqual({ type: `image/${format}`, cleaned: truncated });
});

it("refuses a file whose parts make it go over the same bytes again and again", async () => {
  const wholeFileAsXmp = bytes(uint(700, 2), uint(1, 2), uint(1e6), uint(100_000));
  const tiff = bytes("MM\0*", uint(8), uint(5_000, 2), Buffer.alloc(60_000, wholeFileAsXmp), Buffer.alloc(1e6));
  await expect(examined(tiff)).rejects.toMatchObject({ code: "BAD_REQUEST" });
});
