import assert from "node:assert/strict";
import { setImmediate as yieldToIo } from "node:timers/promises";
import type { LoggedEvent, MirrorStore } from "@threadline/application";
import { WORKSPACE } from "../../workload/comments.ts";

/** The least that any replay must do. Like a replay, it fetches the next batch while it works on this one. */
export async function timeReadAndParse(mirror: MirrorStore, events: number): Promise<number> {
  const start = performance.now();
  let parsed = 0;
  let batch = await mirror.readLog(WORKSPACE, 0);
  while (batch.length > 0) {
    const next = mirror.readLog(WORKSPACE, (batch.at(-1) as LoggedEvent).seq);
    // Or the query would be sent only after the parsing.
    await yieldToIo();
    for (const { payload } of batch) if (JSON.parse(payload).repository) parsed++;
    batch = await next;
  }
  assert.equal(parsed, events);
  return performance.now() - start;
}
