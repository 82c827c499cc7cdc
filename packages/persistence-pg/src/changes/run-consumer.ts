import type { ChangeConsumer } from "@threadline/application";
import { Poller } from "../poller.ts";
import type { ChangeHints } from "./change-hints.ts";
import { type LeasedCursor, leaseDueCursors, registerConsumer } from "./consumer-cursors.ts";
import { type TurnContext, takeTurn } from "./consumer-turn.ts";

const WORKSPACES_AT_ONCE = 4;
const POLL_MS = 500;
// Under steady writes, a pause between rounds turns many small turns into a few large ones.
const PAUSE_MS = 50;

export interface Worker {
  /** Resolves once the work in hand is done. */
  stop(): Promise<void>;
}

/** Runs a consumer on this server. Any number of servers may run the same one. */
export async function runConsumer(
  dependencies: Omit<TurnContext, "stopping"> & { hints: ChangeHints },
  consumer: ChangeConsumer,
): Promise<Worker> {
  const { db, log, hints } = dependencies;
  const stopping = new AbortController();
  const turns = new Set<Promise<void>>();
  let backlog = false;

  function report(err: unknown): void {
    log.warn({ err, consumer: consumer.name }, "A consumer could not reach the log and will try again");
  }

  function start(cursor: LeasedCursor): void {
    const turn = takeTurn({ ...dependencies, stopping: stopping.signal }, consumer, cursor)
      .catch(report)
      .then((isBehind) => {
        turns.delete(turn);
        poller.runSoon(isBehind || backlog ? 0 : PAUSE_MS);
      });
    turns.add(turn);
  }

  await registerConsumer(db, consumer.name);
  const poller = new Poller(POLL_MS, report, async () => {
    const room = WORKSPACES_AT_ONCE - turns.size;
    const cursors = room > 0 ? await leaseDueCursors(db, consumer.name, room) : [];
    backlog = cursors.length === room;
    cursors.forEach(start);
  });
  const stopListening = hints.listen(() => poller.runSoon(PAUSE_MS));

  return {
    async stop() {
      stopListening();
      stopping.abort();
      await poller.stop();
      await Promise.all(turns);
    },
  };
}
