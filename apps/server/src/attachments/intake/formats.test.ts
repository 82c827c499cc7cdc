import fc from "fast-check";
import sharp from "sharp";
import { describe, expect, it } from "vitest";
import { examined } from "../../../../../test/support/inspected.ts";
import { bytes, PLACE, photo, picture, pngChunk, uint, XMP } from "../../../../../test/support/photos.ts";

const PIXELS = "the pixels";
const phoneJpeg = await photo("jpeg");
const jpeg = await picture().jpeg({ progressive: true }).toBuffer();
const png = await picture().png().toBuffer();
const gif = await picture().gif().toBuffer();

const insert = (file: Buffer, at: number, part: Buffer) => bytes(file.subarray(0, at), part, file.subarray(at));
const segment = (marker: string, text: string) => bytes("\xff", marker, uint(text.length + 2, 2), text);
const entry = (tag: number, type: number, count: number, value: number) =>
  bytes(uint(tag, 2), uint(type, 2), uint(count), uint(value));
const directory = (...entries: Buffer[]) => bytes(uint(entries.length, 2), ...entries, uint(0));

function box(type: string, ...content: (string | Buffer)[]) {
  return bytes(uint(8 + bytes(...content).length), type, ...content);
}

function video(...boxes: Buffer[]) {
  return bytes(box("ftyp", "qt  ", uint(0)), uint(1), "mdat", uint(16 + PIXELS.length, 8), PIXELS, ...boxes);
}

/** The first item is EXIF in the file's data, and the second is XMP in the `idat` box. */
function heic() {
  const exif = bytes(uint(6), "Exif\0\0MM\0*", uint(8), directory(entry(274, 3, 1, 6 << 16)), PLACE);
  const info = (id: number, type: string) => box("infe", uint(2 << 24), uint(id, 2), uint(0, 2), type, "\0");
  const place = (id: number, method: number, offset: number, length: number) =>
    bytes(uint(id, 2), uint(method, 2), uint(0, 2), uint(1, 2), uint(offset), uint(length));
  const iinf = box("iinf", uint(0), uint(2, 2), info(1, "Exif"), info(2, "mime"));
  const iloc = box(
    "iloc",
    uint(1 << 24),
    "\x44\0",
    uint(2, 2),
    place(1, 0, 24, exif.length),
    place(2, 1, 0, XMP.length),
  );
  const meta = box("meta", uint(0), iinf, iloc, box("idat", XMP));
  return bytes(box("ftyp", "heic", uint(0)), box("mdat", exif, PIXELS), meta, box("mpvd", PLACE));
}

/** `make` is given the place of the value, which lies before the directories. */
function tiff(value: string | Buffer, make: (at: number, length: number) => Buffer, inner = false) {
  const tag = make(8 + PIXELS.length, value.length);
  const first = 8 + PIXELS.length + value.length;
  return bytes(
    "MM\0*",
    uint(first),
    PIXELS,
    value,
    inner ? directory(entry(34853, 4, 1, first + 18)) : "",
    directory(tag),
  );
}

const IMAGES = Object.entries({
  "a JPEG": phoneJpeg,
  "a PNG": await photo("png"),
  "a WebP": await photo("webp"),
  "an AVIF": await photo("avif"),
  "a JPEG with IPTC": insert(jpeg, 2, segment("\xed", `Photoshop 3.0\0${PLACE}`)),
  "a JPEG with a comment between its scans": insert(jpeg, jpeg.lastIndexOf(bytes("\xff\xda")), segment("\xfe", PLACE)),
  "a JPEG with damaged EXIF": insert(jpeg, 2, segment("\xe1", `Exif\0\0${PLACE}`)),
  "a JPEG with a second picture and a video": bytes(jpeg, phoneJpeg, video(box("udta", PLACE))),
  "a PNG with long text": insert(png, 33, pngChunk("tEXt", `Raw profile type exif\0${PLACE.repeat(20_000)}`)),
  "a PNG with text after its pixels": insert(png, -12, pngChunk("iTXt", `XML:com.adobe.xmp\0\0\0\0\0${XMP}`)),
  "a cropped PNG with the remains of the old one": bytes(png, PLACE),
  "a GIF with XMP": insert(gif, -1, bytes("!\xff\x0bXMP DataXMP", uint(XMP.length, 1), XMP, "\0")),
});

const OTHERS = Object.entries({
  "a HEIC": heic(),
  "an Android video": video(box("moov", box("udta", box("\xa9xyz", PLACE)))),
  "an iPhone video": video(box("moov", box("meta", box("keys", "com.apple.quicktime.location.ISO6709"), PLACE))),
  "a video with a place in a track": video(box("moov", box("trak", box("udta", box("loci", PLACE))))),
  "a video with XMP": video(box("uuid", Buffer.alloc(16), XMP)),
  "a TIFF with GPS": tiff(PLACE, (at, length) => entry(18, 2, length, at), true),
  "a TIFF with XMP": tiff(XMP, (at, length) => entry(700, 1, length, at)),
  "a TIFF with maker notes": tiff(PLACE, (at, length) => entry(37500, 7, length, at)),
  "a TIFF with a JPEG inside": tiff(phoneJpeg, (at) => entry(513, 4, 1, at)),
});

async function cleanedOf(file: Buffer) {
  const { cleaned } = await examined(file);
  expect(file.includes(PLACE)).toBe(true);
  expect(cleaned.includes(PLACE)).toBe(false);
  expect((await examined(cleaned)).cleaned.equals(cleaned)).toBe(true);
  return cleaned;
}

describe("removes the location, for good", () => {
  it.each(IMAGES)("from %s, which looks the same", async (_name, file) => {
    const shown = (image: Buffer) => sharp(image).autoOrient().raw().toBuffer({ resolveWithObject: true });
    expect(await shown(await cleanedOf(file))).toEqual(await shown(file));
  });

  it.each(OTHERS)("from %s, whose pixels stay in place", async (_name, file) => {
    expect((await cleanedOf(file)).indexOf(PIXELS)).toBe(file.indexOf(PIXELS));
  });

  it.each(IMAGES)("from %s that is cut off just after it", async (_name, file) => {
    await cleanedOf(file.subarray(0, file.indexOf(PLACE) + PLACE.length));
  });
});

it.each([
  ["a colour profile", await picture().withIccProfile("p3").jpeg().toBuffer()],
  ["a diagram's source", insert(png, 33, pngChunk("tEXt", "mxfile\0<mxfile/>"))],
  ["a video's title", video(box("moov", box("udta", box("\xa9nam", "Demo"))))],
])("keeps %s", async (_name, file) => {
  expect((await examined(file)).cleaned).toEqual(file);
});

it("takes a damaged file, or refuses it as a bad request", async () => {
  const files = fc.constantFrom(...[...IMAGES, ...OTHERS].map(([, file]) => file));
  const changes = fc.array(fc.tuple(fc.nat(400), fc.constantFrom(0, 1, 127, 255)));
  const property = fc.asyncProperty(files, changes, fc.nat(2_000), async (file, changed, length) => {
    const damaged = Buffer.from(file.subarray(0, length));
    for (const [at, byte] of changed) damaged[at] = byte;
    const outcome = await examined(damaged).then(
      () => "taken",
      (error) => error.code,
    );
    expect(["taken", "BAD_REQUEST"]).toContain(outcome);
  });
  await fc.assert(property, { numRuns: 300 });
});
