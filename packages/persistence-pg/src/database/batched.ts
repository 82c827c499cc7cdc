import { unavailable } from "@threadline/domain";

export interface BatchLimits<Item> {
  /** A batch takes no more once it weighs this much. An item weighs 1 unless `weightOf` says otherwise. */
  maxWeight: number;
  weightOf?(item: Item): number;
  /** Beyond this many waiting in one lane, a call is refused at once. */
  maxWaiting: number;
  /** A batch goes on gathering until this resolves. */
  gather?(): Promise<unknown> | undefined;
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
  { maxWeight, weightOf = () => 1, maxWaiting, gather }: BatchLimits<Item>,
): (lane: string, item: Item) => Promise<Result> {
  const lanes = new Map<string, Waiter<Item, Result>[]>();

  async function sendNext(lane: string, waiting: Waiter<Item, Result>[]): Promise<void> {
    if (gather) await gather();
    let size = 0;
    for (let weight = 0; size < waiting.length && weight < maxWeight; size++) {
      weight += weightOf((waiting[size] as Waiter<Item, Result>).item);
    }
    const batch = waiting.splice(0, size);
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
