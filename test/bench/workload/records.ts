import assert from "node:assert/strict";
import { timeOrderedUuid } from "../../../apps/server/src/time-ordered-uuid.ts";
import { sendForText } from "../load/http.ts";
import { tokenFor } from "../servers/threadline.ts";
import { RESOURCE_TYPE, WORKSPACE } from "./comments.ts";
import { seededRandom } from "./random.ts";
import { commentBody } from "./text.ts";

// An import answers only at its end, and the HTTP client gives up on a long silence.
const RECORDS_PER_IMPORT = 20_000;

const random = seededRandom(11);
let seconds = 0;

export function times<Item>(count: number, make: (index: number) => Item): Item[] {
  return Array.from({ length: count }, (_, index) => make(index));
}

export function nextTime(): string {
  return new Date(Date.UTC(2021, 0) + seconds++ * 1000).toISOString();
}

export function comment(resourceId: string, fields: object = {}) {
  const createdAt = nextTime();
  const content = { author: "ana", body: commentBody(random), reactions: [], version: 1, updatedAt: createdAt };
  return {
    type: "comment",
    id: timeOrderedUuid(),
    resourceType: RESOURCE_TYPE,
    resourceId,
    createdAt,
    ...content,
    ...fields,
  };
}

export function notification(commentId: string, recipient: string) {
  return { type: "notification", seq: 0, commentId, recipient, kind: "comment_mention", createdAt: nextTime() };
}

export function reaction(commentId: string, subject: string) {
  return { type: "reaction", commentId, emoji: "👍", subject };
}

/** An import keeps every count right, and works with any build and either database. */
export async function importRecords(origin: string, records: Iterable<object>, workspace = WORKSPACE): Promise<void> {
  const headers = { authorization: `Bearer ${await tokenFor("backend", "service", undefined, workspace)}` };
  const lines: string[] = [];
  async function sendLines(): Promise<void> {
    const body = lines.splice(0).join("\n");
    const report = await sendForText(origin, { method: "POST", path: "/workspace/import", headers, body });
    assert.equal(JSON.parse(report).refused, 0, report.slice(0, 1_000));
  }
  for (const record of records) {
    if (lines.push(JSON.stringify(record)) === RECORDS_PER_IMPORT) await sendLines();
  }
  if (lines.length > 0) await sendLines();
}
