import { percentile } from "../../percentile.ts";
import { formatNumber } from "../../report.ts";
import { tokenFor } from "../../servers/threadline.ts";
import { RESOURCE_IDS, RESOURCE_TYPE, SUBJECTS } from "../../workload/comments.ts";
import type { Scenario } from "./scenario.ts";
import { type Watcher, watch } from "./watcher.ts";
import { writeSteadily } from "./writer.ts";

const WRITES_PER_SECOND = 200;
const MOST_RSS_MB = 400;
export const STREAMS_PER_RESOURCE = 10;

export const streamScenarios: Scenario[] = [
  latency("stream", "Write to stream, one server", { acrossServers: false, targetMs: 25 }),
  latency("stream-across", "Write to stream, across two servers", { acrossServers: true, targetMs: 100 }),
  {
    name: "open-streams",
    async run(stage) {
      const server = await stage.startServer();
      const { summary, keptPace } = await writeToStreams(server.origin, server.origin, 5_000);
      const rssMb = server.peakRssMb() ?? Number.NaN;
      const measured = `peak RSS ${formatNumber(rssMb)} MB; ${summary}`;
      const isMet = keptPace && rssMb < MOST_RSS_MB;
      return [{ title: "5,000 open streams", measured, target: `${MOST_RSS_MB} MB`, isMet }];
    },
  },
];

function latency(name: string, title: string, plan: { acrossServers: boolean; targetMs: number }): Scenario {
  return {
    name,
    async run(stage) {
      const writing = await stage.startServer();
      const streaming = plan.acrossServers ? await stage.startServer() : writing;
      const { summary, p99Ms, keptPace } = await writeToStreams(writing.origin, streaming.origin, 100);
      const target = `p99 ${plan.targetMs} ms at ${WRITES_PER_SECOND}/s`;
      return [{ title, measured: summary, target, isMet: keptPace && p99Ms < plan.targetMs }];
    },
  };
}

async function writeToStreams(writeOrigin: string, streamOrigin: string, streams: number) {
  const resourceIds = RESOURCE_IDS.slice(0, streams / STREAMS_PER_RESOURCE);
  const audiences = new Map<string, Watcher[]>();
  try {
    for (const id of resourceIds) audiences.set(id, await openAudience(streamOrigin, id, audiences.size));
    const { writes, perSecond, keptPace } = await writeSteadily(writeOrigin, WRITES_PER_SECOND, (random) => ({
      resourceId: random.pick(resourceIds),
    }));

    const delays: number[] = [];
    for (const [id, watchers] of audiences) {
      const expected = new Map([...writes].filter(([, write]) => write.resourceId === id));
      for (const watcher of watchers) delays.push(...(await watcher.delaysOf(expected)));
    }
    const p99Ms = percentile(delays, 0.99);
    const times = `p50 ${formatNumber(percentile(delays, 0.5), 1)} ms, p99 ${formatNumber(p99Ms, 1)} ms`;
    return { summary: `${times} at ${formatNumber(perSecond)} writes/s`, p99Ms, keptPace };
  } finally {
    for (const watcher of [...audiences.values()].flat()) watcher.close();
  }
}

function openAudience(origin: string, resourceId: string, place: number): Promise<Watcher[]> {
  const url = `${origin}/changes/stream?resource=${RESOURCE_TYPE}:${resourceId}`;
  return Promise.all(
    Array.from({ length: STREAMS_PER_RESOURCE }, async (_, index) => {
      const subject = SUBJECTS[(place * STREAMS_PER_RESOURCE + index) % SUBJECTS.length] as string;
      return watch(url, await tokenFor(subject), "comment.created");
    }),
  );
}
