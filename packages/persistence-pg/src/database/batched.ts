import { unavailable } from "@threadline/domain";

export interface BatchLimits {
  maxBatch: number;
  /** Beyond this many waiting in one lane, a call is refused at once. */
  maxWaiting: number;
}

interface Waiter<Item, Result> {
  item: Item;
  resolve(result: Result): void;
  reject(error: unknown): void;
}

/**
 * Lets concurrent calls share a round trip. A lane has one batch in flight and gathers the next meanwhile, so there
 * is no timer, and a call never joins a batch that was sent before it came. `send` answers in the order of its items.
 */
export function batched<Item, Result>(
  send: (lane: string, items: Item[]) => Promise<Result[]>,
  { maxBatch, maxWaiting }: BatchLimits = { maxBatch: 500, maxWaiting: 10_000 },
): (lane: string, item: Item) => Promise<Result> {
  const lanes = new Map<string, Waiter<Item, Result>[]>();

  async function sendNext(lane: string, waiting: Waiter<Item, Result>[]): Promise<void> {
    const batch = waiting.splice(0, maxBatch);
    try {
      const items = batch.map((waiter) => waiter.item);
      const results = await send(lane, items);
      for (const [index, waiter] of batch.entries()) waiter.resolve(results[index] as Result);
    } catch (error) {
      for (const waiter of batch) waiter.reject(error);
    }
    if (waiting.length > 0) void sendNext(lane, waiting);
    else lanes.delete(lane);
  }

  return (lane, item) =>
    new Promise((resolve, reject) => {
      let waiting = lanes.get(lane);
      if (!waiting) {
        waiting = [];
        lanes.set(lane, waiting);
        // Requests read in this turn of the event loop go together.
        setImmediate(sendNext, lane, waiting);
      }
      if (waiting.length < maxWaiting) waiting.push({ item, resolve, reject });
      else reject(unavailable("The server has too much work waiting. Try again shortly."));
    });
}

/** One lane for all workspaces, for small queries that hold no counter. */
export function shared<Item, Result>(send: (items: Item[]) => Promise<Result[]>): (item: Item) => Promise<Result> {
  const enqueue = batched((_lane, items: Item[]) => send(items), { maxBatch: 2_000, maxWaiting: 50_000 });
  return (item) => enqueue("", item);
}
