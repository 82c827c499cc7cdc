import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import type { Comment } from "@threadline/contracts";
import { sendForText } from "../../load/http.ts";
import { percentile } from "../../percentile.ts";
import { formatNumber } from "../../report.ts";
import { tokenFor } from "../../servers/threadline.ts";
import { until } from "../../until.ts";
import { RESOURCE_TYPE } from "../../workload/comments.ts";
import type { Scenario } from "./scenario.ts";
import { countStatements } from "./statement-counter.ts";
import { type Watcher, watch } from "./watcher.ts";

const VIEWERS = 1_000;
const WARM_UP_ROUNDS = 3;
const ROUNDS = 20;
const TARGET_MS = 100;
// As long as the timeline element waits before it moves its marker.
const SETTLE_MS = 400;
const RESOURCE = { resourceType: RESOURCE_TYPE, resourceId: "watched" };

interface Viewer extends Watcher {
  token: string;
}

/** Each viewer does what the elements do: follows one stream with content, and marks each comment as read. */
export const viewers: Scenario = {
  name: "viewers",
  async run({ databaseUrl, startServer }) {
    const database = await countStatements(databaseUrl);
    const { origin } = await startServer({ DATABASE_URL: database.url });
    const author = await tokenFor("author");
    const audience: Viewer[] = [];
    const rounds: { delays: number[]; forComment: number; forMarkers: number }[] = [];

    async function statementsOf(work: () => Promise<unknown>): Promise<number> {
      const before = database.count();
      await work();
      await sleep(SETTLE_MS);
      return database.count() - before;
    }

    async function playRound(round: number): Promise<void> {
      const body = `Comment ${round}. `.padEnd(200, "text ").trim();
      const sentAt = performance.now();
      let commentId = "";
      const forComment = await statementsOf(async () => {
        commentId = (JSON.parse(await post(origin, "/comments", author, { body })) as Comment).id;
        await until("all had the comment", () => audience.every(({ arrivals }) => arrivals.length > round));
      });
      const delays = audience.map(({ arrivals }) => {
        assert.equal(arrivals[round]?.change.comment?.body, body);
        return (arrivals[round]?.at as number) - sentAt;
      });
      const forMarkers = await statementsOf(() =>
        Promise.all(audience.map(({ token }) => post(origin, "/resources/read", token, { commentId }))),
      );
      if (round >= WARM_UP_ROUNDS) rounds.push({ delays, forComment, forMarkers });
    }

    try {
      while (audience.length < VIEWERS) {
        const joining = Array.from({ length: 50 }, (_, index) => join(origin, `viewer-${audience.length + index}`));
        audience.push(...(await Promise.all(joining)));
      }
      for (let round = 0; round < WARM_UP_ROUNDS + ROUNDS; round++) await playRound(round);
      const idle: number[] = [];
      while (idle.length < 5) idle.push(await statementsOf(async () => {}));

      const delays = rounds.flatMap((round) => round.delays);
      const [p50Ms, p99Ms] = [percentile(delays, 0.5), percentile(delays, 0.99)];
      const median = (field: "forComment" | "forMarkers") =>
        percentile(
          rounds.map((round) => round[field]),
          0.5,
        );
      const measured = [
        `p50 ${formatNumber(p50Ms, 1)} ms, p99 ${formatNumber(p99Ms, 1)} ms`,
        `${median("forComment")} queries to write and deliver it, and ${median("forMarkers")} for all the read markers`,
        `each includes about ${percentile(idle, 0.5)} that an idle server makes`,
      ].join("; ");
      return [
        { title: "One comment to 1,000 viewers", measured, target: `p99 ${TARGET_MS} ms`, isMet: p99Ms < TARGET_MS },
      ];
    } finally {
      for (const viewer of audience) viewer.close();
    }
  },
};

async function join(origin: string, subject: string): Promise<Viewer> {
  const token = await tokenFor(subject);
  const query = `resource=${RESOURCE_TYPE}:${RESOURCE.resourceId}&include=comment&include=unreadCount`;
  return { token, ...(await watch(`${origin}/changes/stream?${query}`, token, "comment.created")) };
}

function post(origin: string, path: string, token: string, fields: object): Promise<string> {
  const headers = { authorization: `Bearer ${token}`, "content-type": "application/json" };
  return sendForText(origin, { method: "POST", path, headers, body: JSON.stringify({ ...RESOURCE, ...fields }) });
}
