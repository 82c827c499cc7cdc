import assert from "node:assert/strict";
import type { StreamedChange } from "@threadline/contracts";
import { openStream } from "../../load/change-stream.ts";
import { until } from "../../until.ts";
import type { Write } from "./writer.ts";

export type Watcher = Awaited<ReturnType<typeof watch>>;

/** A stream that notes when each change of one kind arrives. */
export async function watch(url: string, token: string, kind: StreamedChange["kind"]) {
  const arrivals: { change: StreamedChange; at: number }[] = [];
  const stream = await openStream(url, token, (change) => {
    if (change.kind === kind) arrivals.push({ change, at: performance.now() });
  });

  return {
    arrivals,
    close: stream.close,

    /** Checks that each of the writes arrives once and that nothing else does, and gives the timed ones' delays. */
    async delaysOf(writes: Map<string, Write>): Promise<number[]> {
      await until("every write had reached its stream", () => {
        stream.assertUnbroken();
        return arrivals.length >= writes.size;
      });
      assert.deepEqual(arrivals.map(({ change }) => change.commentId).sort(), [...writes.keys()].sort());
      return arrivals.flatMap(({ change, at }) => {
        const { sentAt, isTimed } = writes.get(change.commentId as string) as Write;
        return isTimed ? [at - sentAt] : [];
      });
    },
  };
}
