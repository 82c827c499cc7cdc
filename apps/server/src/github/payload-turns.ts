import { Semaphore } from "@threadline/application";
import { IN_MEMORY_BYTES } from "./upload.ts";

const LARGE_BYTES_AT_ONCE = 4 * 1024 * 1024;
// A workspace's deliveries are applied under one lock, so more would only hold connections.
const SMALL_AT_ONCE = 3;

export type PayloadTurns = <Result>(workspace: string, bytes: number, work: () => Promise<Result>) => Promise<Result>;

/** A payload takes several times its size while it is applied, so large ones take turns, one for each workspace. */
export function createPayloadTurns(): PayloadTurns {
  const large = new Semaphore(LARGE_BYTES_AT_ONCE);
  const queues = new Map<string, { semaphore: Semaphore; length: number }>();

  return async (workspace, bytes, work) => {
    const queue = queues.get(workspace) ?? { semaphore: new Semaphore(SMALL_AT_ONCE), length: 0 };
    queues.set(workspace, queue);
    queue.length += 1;
    try {
      if (bytes <= IN_MEMORY_BYTES) return await queue.semaphore.run(1, work);
      return await queue.semaphore.run(SMALL_AT_ONCE, () => large.run(bytes, work));
    } finally {
      queue.length -= 1;
      if (queue.length === 0) queues.delete(workspace);
    }
  };
}
