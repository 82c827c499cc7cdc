import { randomUUID } from "node:crypto";

/** UUID version 7, so that new rows land together in an index. randomUUID pools its entropy, which makes it cheap. */
export function timeOrderedUuid(): string {
  const time = Date.now().toString(16).padStart(12, "0");
  return `${time.slice(0, 8)}-${time.slice(8)}-7${randomUUID().slice(15)}`;
}
