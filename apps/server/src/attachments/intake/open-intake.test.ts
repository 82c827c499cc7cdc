import sharp from "sharp";
import { expect, it } from "vitest";
import { inspected } from "../../../../../test/support/inspected.ts";
import { bytes, photo, picture, pngChunk } from "../../../../../test/support/photos.ts";
import { Spool } from "../../transfer/spool.ts";
import { decodeImage } from "./decode-image.ts";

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

it("decodes with the named loader alone", async () => {
  const [svg, preview] = [await Spool.open(), await Spool.open()];
  await svg.append(bytes('<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>'));
  expect(await decodeImage(svg, "Png", preview, 960)).toBeUndefined();
  await Promise.all([svg.close(), preview.close()]);
});

it("lets another workspace's image pass those that one workspace has waiting", async () => {
  const finished: string[] = [];
  const inspectFor = (workspace: string) => inspected(png, { workspace }).then(() => finished.push(workspace));
  const busy = Array.from({ length: 6 }, () => inspectFor("busy"));
  await Promise.race(busy);
  await Promise.all([...busy, inspectFor("quiet")]);
  expect(finished.at(-1)).toBe("busy");
});
