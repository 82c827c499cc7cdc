import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { MEGABYTE } from "@threadline/domain";
import { send } from "../../load/http.ts";
import { exchangeOf } from "../../load/operation.ts";
import { percentile } from "../../percentile.ts";
import { formatNumber } from "../../report.ts";
import { type ServerProcess, withServer } from "../../servers/server-process.ts";
import { tokenFor } from "../../servers/threadline.ts";
import type { StartServer } from "../../stage.ts";
import { timed } from "./timing.ts";
import { download, RESOURCE, upload } from "./transfers.ts";

const FILES = 50;
const MEGABYTES = 25;
const PAUSE_MS = 50;

/** Each direction has a new server, so that the peak of its memory is its own. */
export async function fiftyFiles(start: StartServer): Promise<string[][]> {
  const token = await tokenFor("bo");
  const content = randomBytes(MEGABYTES * MEGABYTE);
  const ids: string[] = [];
  const uploadOne = async (origin: string) => ids.push(await upload(origin, token, content));
  const downloadOne = (origin: string) => download(`${origin}/attachments/${ids.pop()}`, token);
  return [
    ...(await withServer(start, (server) => atOnce(server, "uploads", uploadOne))),
    ...(await withServer(start, (server) => atOnce(server, "downloads", downloadOne))),
  ];
}

async function atOnce(
  { origin, peakRssMb }: ServerProcess,
  kind: string,
  transfer: (origin: string) => Promise<unknown>,
): Promise<string[][]> {
  const token = await tokenFor("ana", "member", undefined, "quiet");
  const post = () => send(origin, exchangeOf(token, "createComment", { ...RESOURCE, body: "Hello" }));
  await post();

  let isOver = false;
  const posts: number[] = [];
  async function postMeanwhile(): Promise<void> {
    for (; !isOver; await sleep(PAUSE_MS)) posts.push(await timed(post));
  }
  const transfers = timed(() => Promise.all(Array.from({ length: FILES }, () => transfer(origin))));
  const [ms] = await Promise.all([transfers.finally(() => (isOver = true)), postMeanwhile()]);

  const rate = formatNumber((FILES * MEGABYTES * 1000) / ms);
  const [p50, p99] = [0.5, 0.99].map((share) => formatNumber(percentile(posts, share)));
  return [
    [`${FILES} ${kind} of ${MEGABYTES} MB at once`, `${rate} MB/s, RSS ${formatNumber(peakRssMb() ?? Number.NaN)} MB`],
    ["Another workspace's post meanwhile, p50 and p99", `${p50} and ${p99} ms`],
  ];
}
