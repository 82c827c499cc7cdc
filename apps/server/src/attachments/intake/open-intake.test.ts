import sharp from "sharp";
import { expect, it } from "vitest";
import { inspected } from "../../../../../test/support/inspected.ts";
import { bytes, photo, picture, pngChunk } from "../../../../../test/support/photos.ts";
import { Spool } from "../../transfer/spool.ts";
import { decodeImage, type Loader } from "./decode-image.ts";

const png = await picture().png().toBuffer();

it.each(["jpeg", "png", "webp", "avif"] as const)("gives a %s an upright preview with no metadata", async (format) => {
  const { image } = await inspected(await photo(format));
  expect(image).toMatchObject({ width: 40, height: 60 });
  const preview = sharp(image?.preview);
  const { exif, xmp, icc, ...header } = await preview.metadata();
  expect([exif, xmp, icc]).toEqual([undefined, undefined, undefined]);
  expect(header).toMatchObject({ format: "webp", width: 40, height: 60, space: "srgb" });
  const topRightRed = (await preview.raw().toBuffer())[39 * 3];
  expect(topRightRed).toBeGreaterThan(200);
});

it("shrinks the first frame of an animation", async () => {
  const frames = [png, await sharp(png).negate().toBuffer()];
  const gif = await sharp(frames, { join: { animated: true } })
    .gif()
    .toBuffer();
  const { image } = await inspected(gif, { side: 30 });
  expect(image).toMatchObject({ width: 60, height: 40 });
  expect(await sharp(image?.preview, { animated: true }).metadata()).toMatchObject({ width: 30, height: 20 });
});

it("shows a very tall screenshot", async () => {
  const { image } = await inspected(await picture(24, 60_000).png().toBuffer());
  expect(image).toMatchObject({ width: 24, height: 60_000 });
});

it.each([
  ["is too wide", () => picture(20_001, 1).png().toBuffer()],
  [
    "is too large to hold whole",
    () => picture(5_000, 4_001).png({ progressive: true, compressionLevel: 1 }).toBuffer(),
  ],
  ["has damaged pixels", async () => bytes(png.subarray(0, 33), pngChunk("IDAT", "none"), png.subarray(-12))],
])("keeps a PNG that %s as a plain file", async (_name, make) => {
  expect(await inspected(await make())).toEqual({ type: "image/png" });
});

async function decoded(content: Buffer, loader: Loader, deadlineMs?: number) {
  const spool = await Spool.open();
  await spool.append(content);
  return decodeImage(spool, loader, 960, deadlineMs).finally(() => spool.close());
}

it("decodes with the named loader alone, whatever the image before needed", async () => {
  expect(await decoded(bytes('<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>'), "Png")).toBeUndefined();
  expect(await decoded(png, "Png")).toMatchObject({ width: 60 });
  expect(await decoded(png, "Jpeg")).toBeUndefined();
});

it("gives an image up at the deadline, and goes on to the next", async () => {
  const large = await picture(3_000, 3_000).png().toBuffer();
  expect(await decoded(large, "Png", 0)).toBeUndefined();
  expect(await decoded(large, "Png")).toMatchObject({ width: 3_000 });
});

it("lets another workspace's image pass those that one workspace has waiting", async () => {
  const finished: string[] = [];
  const inspectFor = (workspace: string) => inspected(png, { workspace }).then(() => finished.push(workspace));
  // Both decoders are started first.
  await Promise.all([decoded(png, "Png"), decoded(png, "Png")]);
  const busy = Array.from({ length: 60 }, () => inspectFor("busy"));
  await Promise.race(busy);
  await Promise.all([...busy, inspectFor("quiet")]);
  expect(finished.at(-1)).toBe("busy");
});
