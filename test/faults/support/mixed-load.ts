import { randomUUID } from "node:crypto";
import { expect } from "vitest";
import { newWorkspace } from "../../support/fixtures.ts";
import type { Fleet } from "./fleet.ts";
import { retryingClient } from "./retrying-client.ts";

const WRITERS = 12;
const MOST_ROUNDS = 20_000;
const ANSWERS_BETWEEN_FAULTS = 150;

export const RESOURCE_IDS = ["1", "2", "3", "4", "5"];
export const READERS = ["ana", "bo", "cy"];

export interface Acknowledged {
  id: string;
  resourceId: string;
  parentId?: string;
  body: string;
  version: number;
  mentions: string[];
}

export type Outcome = Awaited<ReturnType<typeof underMixedLoad>>;

/** Writes and reads while each fault strikes in turn, and gives the comments that must be there afterwards. */
export async function underMixedLoad(fleet: Fleet, faults: (() => unknown)[]) {
  const workspace = newWorkspace();
  const { call, tally } = await retryingClient(fleet, workspace);
  const comments: Acknowledged[] = [];
  let rounds = 0;
  let isOver = false;

  async function round(number: number): Promise<void> {
    const resourceId = RESOURCE_IDS[number % RESOURCE_IDS.length] as string;
    const resource = { resourceType: "run", resourceId };
    const mentions = [READERS[number % READERS.length] as string];
    const post = (fields: object, tolerated = {}) =>
      call("createComment", { ...resource, mentions, idempotencyKey: randomUUID(), ...fields }, tolerated);

    const { id } = await post({ body: `Thread ${number}` });
    const reply = await post({ body: `Reply ${number}`, parentId: id });
    await call("editComment", { id, body: `Edited ${number}`, mentions, version: 1 }, { onRetry: 409 });
    expect(await call("getComment", { id })).toMatchObject({ body: `Edited ${number}` });
    await call("getTimeline", { ...resource, from: "end", limit: 5 });

    if (number % 4 === 0) {
      // A reply races the delete of its thread, and must not outlive it.
      await Promise.all([
        post({ body: `Late ${number}`, parentId: id }, { always: 400, onRetry: 410 }),
        call("deleteComment", { id }, { onRetry: 404 }),
      ]);
      return;
    }
    comments.push({ id, resourceId, body: `Edited ${number}`, version: 2, mentions });
    if (number % 4 === 1) await call("deleteComment", { id: reply.id }, { onRetry: 404 });
    else comments.push({ id: reply.id, resourceId, parentId: id, body: `Reply ${number}`, version: 1, mentions });
  }

  async function write(): Promise<void> {
    while (!isOver && rounds < MOST_ROUNDS) await round(rounds++);
  }

  async function progress(): Promise<void> {
    const goal = tally.answered + ANSWERS_BETWEEN_FAULTS;
    await expect.poll(() => isOver || tally.answered >= goal, { timeout: 120_000 }).toBe(true);
  }

  async function strike(): Promise<void> {
    await progress();
    for (const fault of faults) {
      if (isOver) return;
      await fault();
      await progress();
    }
    isOver = true;
  }

  await Promise.all([strike(), ...Array.from({ length: WRITERS }, write)]).finally(() => (isOver = true));
  console.log(`${tally.answered} answers, ${tally.retries} retries, longest wait ${tally.longestWaitMs} ms`);
  return { workspace, comments, ...tally };
}
