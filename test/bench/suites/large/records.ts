import { randomUUID } from "node:crypto";
import { RESOURCE_TYPE } from "../../workload/comments.ts";
import { seededRandom } from "../../workload/random.ts";
import { commentBody } from "../../workload/text.ts";

export const BIG = { resourceType: RESOURCE_TYPE, resourceId: "big" };

const random = seededRandom(11);
let seconds = 0;

export function times<Item>(count: number, make: (index: number) => Item): Item[] {
  return Array.from({ length: count }, (_, index) => make(index));
}

export function comment(fields: object = {}): { type: string; id: string } {
  const createdAt = nextTime();
  const content = {
    author: "ana",
    body: commentBody(random),
    reactions: [],
    version: 1,
    createdAt,
    updatedAt: createdAt,
  };
  return { type: "comment", id: randomUUID(), ...BIG, ...content, ...fields };
}

export function notification(commentId: string, recipient: string): { type: string } {
  const record = { type: "notification", seq: 0, commentId, recipient, kind: "mention", createdAt: nextTime() };
  return record;
}

export function nextTime(): string {
  return new Date(Date.UTC(2021, 0) + seconds++ * 1000).toISOString();
}
