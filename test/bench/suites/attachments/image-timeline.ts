import sharp from "sharp";
import { send } from "../../load/http.ts";
import { exchangeOf } from "../../load/operation.ts";
import { formatNumber } from "../../report.ts";
import { withServer } from "../../servers/server-process.ts";
import { tokenFor } from "../../servers/threadline.ts";
import type { StartServer } from "../../stage.ts";
import { seededRandom } from "../../workload/random.ts";
import { medianOf } from "./timing.ts";
import { download, RESOURCE, upload } from "./transfers.ts";

const IMAGES = 50;
const TURNS = 11;
// What a browser opens to one host over HTTP/1.1.
const CONNECTIONS = 6;

export function imageTimeline(start: StartServer): Promise<string[][]> {
  return withServer(start, async ({ origin }) => {
    const token = await tokenFor("ana", "member", undefined, "gallery");
    const image = await screenshot();
    const ids: string[] = [];
    const uploading = await medianOf(IMAGES, async () => ids.push(await upload(origin, token, image)));
    for (const id of ids)
      await send(origin, exchangeOf(token, "createComment", { ...RESOURCE, body: "See", attachments: [id] }));

    async function readTimeline(): Promise<string[]> {
      await send(origin, exchangeOf(token, "getTimeline", { ...RESOURCE, limit: IMAGES }));
      const { links } = await send(origin, exchangeOf(token, "createAttachmentLinks", { ids }));
      const previews = links.flatMap(({ previewPath }) => previewPath ?? []);
      if (previews.length !== IMAGES) throw new Error(`Only ${previews.length} of the images have a preview.`);
      return previews;
    }

    let previewBytes = 0;
    async function readWithPreviews(): Promise<void> {
      const waiting = await readTimeline();
      const fetchInTurn = async () => {
        while (waiting.length > 0) previewBytes = await download(origin + waiting.pop());
      };
      await Promise.all(Array.from({ length: CONNECTIONS }, fetchInTurn));
    }

    const [bare, whole] = [await medianOf(TURNS, readTimeline), await medianOf(TURNS, readWithPreviews)];
    return [
      [`Upload a 1,920 × 1,080 PNG of ${formatNumber(image.length / 1000)} kB`, uploading],
      [`A timeline of ${IMAGES} of them, and its links`, bare],
      [`The same, and every preview of ${formatNumber(previewBytes / 1000)} kB`, whole],
    ];
  });
}

/** Rows of short dark marks on white, which compress about as text does. */
function screenshot(): Promise<Buffer> {
  const [width, height] = [1_920, 1_080];
  const pixels = Buffer.alloc(width * height, 255);
  const random = seededRandom(7);
  for (let y = 0; y < height; y++) {
    if (y % 24 < 10)
      for (let x = 0; x < width; x++) if (x % 60 < 48 && random.fraction() < 0.3) pixels[y * width + x] = 40;
  }
  return sharp(pixels, { raw: { width, height, channels: 1 } })
    .png()
    .toBuffer();
}
