import { expect, test } from "vitest";
import { hasPostgres, poolFor, postgresUrl } from "../support/databases.ts";
import { newWorkspace } from "../support/fixtures.ts";
import { announcedCount, feedState, wholeInbox } from "./support/feed.ts";
import { startFleet } from "./support/fleet.ts";
import { mentionLoad, RECIPIENTS } from "./support/mention-load.ts";

const MENTIONS = 10_000;
const KILLS = 20;
const BURST = MENTIONS / KILLS;

test("every acknowledged mention is in the feed exactly once, though servers are killed throughout", async () => {
  expect(hasPostgres, "The fault tests need PostgreSQL.").toBe(true);
  const databaseUrl = await postgresUrl();
  const pool = poolFor(databaseUrl);
  const workspace = newWorkspace();
  const fleet = await startFleet(2, { DATABASE_URL: databaseUrl });
  const load = await mentionLoad(fleet, workspace);
  const abandonedLeases = new Set<string>();

  /** Aims at a moment when writes are in flight and one of the servers has the feed in hand. */
  async function killDuringBurst(round: number): Promise<void> {
    const progress = () => load.acknowledged.length / BURST - round;
    const isDue = async () => progress() > 0.8 || (progress() > 0.2 && !!(await feedState(pool, workspace)).lease);
    await expect.poll(isDue, { interval: 2 }).toBe(true);
    const { lease } = await feedState(pool, workspace);
    await fleet.killAndRestart(round % 2);
    if (lease && lease === (await feedState(pool, workspace)).lease) abandonedLeases.add(lease);
  }

  for (let round = 0; round < KILLS; round++) await Promise.all([load.post(BURST), killDuringBurst(round)]);
  await expect.poll(() => feedState(pool, workspace)).toMatchObject({ behind: 0 });
  console.log(`${KILLS} kills, ${load.retries()} retries, ${abandonedLeases.size} leases that outlasted a restart`);

  expect(load.retries()).toBeGreaterThan(0);
  expect(new Set(load.acknowledged.map(({ commentId }) => commentId)).size).toBe(MENTIONS);
  for (const subject of RECIPIENTS) {
    const expected = load.acknowledged.filter(({ recipient }) => recipient === subject);
    const { notifications, unreadCount } = await wholeInbox(fleet.nextUrl(), workspace, subject);
    expect(notifications.map(({ kind, link }) => `${kind} ${link.commentId}`).sort()).toEqual(
      expected.map(({ commentId }) => `comment_mention ${commentId}`).sort(),
    );
    expect(unreadCount).toBe(expected.length);
  }
  expect(await announcedCount(pool, workspace)).toBe(MENTIONS);
});
