import { unavailable } from "@threadline/domain";

export interface BatchLimits<Item> {
  /** A batch takes no more once it weighs this much. An item weighs 1 unless `weightOf` says otherwise. */
  maxWeight: number;
  weightOf?(item: Item): number;
  /** A batch takes no more of one owner once they have this weight in it. The rest of theirs go behind everybody else's. */
  share?: { weight: number; ownerOf(item: Item): string };
  /** Beyond this many waiting in one lane, a call is refused at once. */
  maxWaiting: number;
  /** A batch goes on gathering until this resolves. */
  gather?(): Promise<unknown> | undefined;
}

interface Waiter<Item, Result> {
  item: Item;
  resolve(result: Result | Promise<Result>): void;
  reject(error: unknown): void;
}

/**
 * Lets concurrent calls share a round trip. A lane has one batch in flight and gathers the next meanwhile, so there
 * is no timer, and a call never joins a batch that was sent before it came. `send` answers in the order of its items.
 */
export function batched<Item, Result>(
  send: (lane: string, items: Item[]) => Promise<(Result | Promise<Result>)[]>,
  { maxWeight, weightOf = () => 1, share, maxWaiting, gather }: BatchLimits<Item>,
): (lane: string, item: Item) => Promise<Result> {
  const lanes = new Map<string, Waiter<Item, Result>[]>();

  function takeBatch(waiting: Waiter<Item, Result>[]): Waiter<Item, Result>[] {
    const batch: Waiter<Item, Result>[] = [];
    const behind: Waiter<Item, Result>[] = [];
    const weightsOfOwners = new Map<string | undefined, number>();
    let weight = 0;
    for (const waiter of waiting.splice(0)) {
      const owner = share?.ownerOf(waiter.item);
      const owned = weightsOfOwners.get(owner) ?? 0;
      if (weight >= maxWeight || owned >= (share?.weight ?? maxWeight)) {
        (owned > 0 ? behind : waiting).push(waiter);
        continue;
      }
      const added = weightOf(waiter.item);
      batch.push(waiter);
      weight += added;
      weightsOfOwners.set(owner, owned + added);
    }
    for (const waiter of behind) waiting.push(waiter);
    return batch;
  }

  async function sendNext(lane: string, waiting: Waiter<Item, Result>[]): Promise<void> {
    if (gather) await gather();
    const batch = takeBatch(waiting);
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
