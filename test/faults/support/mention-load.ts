import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { operations } from "@threadline/contracts";
import { tokenFor } from "../../support/server.ts";
import { send } from "../../support/transports.ts";
import type { Fleet } from "./fleet.ts";

const WRITERS = 32;
const RESOURCES = 97;
const MOST_ATTEMPTS = 600;
const RETRY_MS = 50;

export const RECIPIENTS = Array.from({ length: 20 }, (_, index) => `reader-${index}`);

/** A client that sends each mention again, with the same idempotency key, until it is acknowledged. */
export async function mentionLoad(fleet: Fleet, workspace: string) {
  const token = await tokenFor({ workspace, sub: "writer" });
  const acknowledged: { recipient: string; commentId: string }[] = [];
  let started = 0;
  let retries = 0;

  async function postOne(number: number): Promise<void> {
    const recipient = RECIPIENTS[number % RECIPIENTS.length] as string;
    const resource = { resourceType: "run", resourceId: String(number % RESOURCES) };
    const input = { ...resource, body: `Mention ${number}`, mentions: [recipient], idempotencyKey: randomUUID() };
    for (let attempts = 0; attempts < MOST_ATTEMPTS; attempts++, retries++) {
      const answer = await attempt(input);
      if (answer?.status === 201) return void acknowledged.push({ recipient, commentId: JSON.parse(answer.text).id });
      if (answer && answer.status !== 503) throw new Error(`Mention ${number} got ${answer.status}: ${answer.text}`);
      await sleep(RETRY_MS);
    }
    throw new Error(`Mention ${number} was not acknowledged in ${MOST_ATTEMPTS} attempts.`);
  }

  /** Gives nothing if the connection fails. */
  function attempt(input: object) {
    return send(fleet.nextUrl(), token, operations.createComment, input)
      .then(async (response) => ({ status: response.status, text: await response.text() }))
      .catch(() => undefined);
  }

  return {
    acknowledged,
    retries: () => retries,
    async post(count: number): Promise<void> {
      const end = started + count;
      const write = async () => {
        while (started < end) await postOne(started++);
      };
      await Promise.all(Array.from({ length: WRITERS }, write));
    },
  };
}
