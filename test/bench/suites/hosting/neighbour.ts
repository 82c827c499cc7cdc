import { setTimeout as sleep } from "node:timers/promises";
import { type Request, sendForText } from "../../load/http.ts";
import { exchangeOf } from "../../load/operation.ts";
import { CONNECTIONS, runWrk } from "../../load/wrk.ts";
import type { Options } from "../../options.ts";
import { percentile } from "../../percentile.ts";
import { formatNumber } from "../../report.ts";
import { withServer } from "../../servers/server-process.ts";
import { tokenFor } from "../../servers/threadline.ts";
import type { StartServer } from "../../stage.ts";
import { RESOURCE_IDS, RESOURCE_TYPE } from "../../workload/comments.ts";
import { seededRandom } from "../../workload/random.ts";
import { commentBody } from "../../workload/text.ts";

const PAUSE_MS = 20;

/** A quiet workspace posts now and then, first alone and then while another writes as fast as it can. */
export function neighbour(start: StartServer, { seconds }: Options): Promise<string[][]> {
  return withServer(start, async ({ origin }) => {
    const [quiet, busy] = await Promise.all([postsIn("quiet"), postsIn("busy")]);
    const alone = await timePosts(origin, quiet, seconds);
    const [beside] = await Promise.all([timePosts(origin, quiet, seconds), runWrk(origin, busy, seconds)]);
    return [
      ["A quiet workspace's post, alone", alone],
      [`The same, while another posts on ${CONNECTIONS} connections`, beside],
    ];
  });
}

async function postsIn(workspace: string): Promise<Request[]> {
  const random = seededRandom(7);
  const token = await tokenFor("ana", "member", undefined, workspace);
  return RESOURCE_IDS.map(
    (resourceId) =>
      exchangeOf(token, "createComment", { resourceType: RESOURCE_TYPE, resourceId, body: commentBody(random) })
        .request,
  );
}

async function timePosts(origin: string, posts: Request[], seconds: number): Promise<string> {
  const times: number[] = [];
  const deadline = performance.now() + seconds * 1000;
  while (performance.now() < deadline) {
    const began = performance.now();
    await sendForText(origin, posts[times.length % posts.length] as Request);
    times.push(performance.now() - began);
    await sleep(PAUSE_MS);
  }
  return `p50 ${formatNumber(percentile(times, 0.5), 1)} ms, p99 ${formatNumber(percentile(times, 0.99), 1)} ms`;
}
