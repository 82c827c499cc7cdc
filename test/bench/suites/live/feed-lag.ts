import assert from "node:assert/strict";
import { countRows } from "../../database.ts";
import { percentile } from "../../percentile.ts";
import { formatNumber } from "../../report.ts";
import { tokenFor } from "../../servers/threadline.ts";
import { RESOURCE_IDS, SUBJECTS } from "../../workload/comments.ts";
import type { Scenario } from "./scenario.ts";
import { watch } from "./watcher.ts";
import { writeSteadily } from "./writer.ts";

const MENTIONS_PER_SECOND = 2_000;
const MOST_LAG_MS = 1_000;

/** One mention a comment. A notification is announced in the transaction that stores it, so the stream times it. */
export const feedLag: Scenario = {
  name: "feed-lag",
  async run(stage) {
    const { origin } = await stage.startServer();
    const host = await watch(`${origin}/changes/stream`, await tokenFor("backend", "service"), "notification.created");
    try {
      const { writes, perSecond, keptPace } = await writeSteadily(origin, MENTIONS_PER_SECOND, (random) => ({
        resourceId: random.pick(RESOURCE_IDS),
        mentions: [random.pick(SUBJECTS)],
      }));
      const lags = await host.delaysOf(writes);
      for (const { change } of host.arrivals) {
        assert.deepEqual([change.recipient], writes.get(change.commentId as string)?.mentions);
      }
      assert.equal(await countRows(stage.databaseUrl, "threadline.notifications"), writes.size);

      const [p50, p99, most] = [0.5, 0.99, 1].map((share) => formatNumber(percentile(lags, share)));
      return [
        {
          title: "Mention to feed",
          measured: `p50 ${p50} ms, p99 ${p99} ms, most ${most} ms at ${formatNumber(perSecond)} mentions/s`,
          target: `${formatNumber(MOST_LAG_MS)} ms at ${formatNumber(MENTIONS_PER_SECOND)}/s`,
          isMet: keptPace && percentile(lags, 1) < MOST_LAG_MS,
        },
      ];
    } finally {
      host.close();
    }
  },
};
