import type { ChangeConsumer, ConsumerGroup } from "@threadline/application";
import { Poller } from "@threadline/application";
import type { ChangeHints } from "./change-hints.ts";
import { type LeasedCursor, leaseDueCursors, registerConsumer } from "./consumer-cursors.ts";
import { type TurnContext, takeTurn } from "./consumer-turn.ts";

const WORKSPACES_AT_ONCE = 4;
const POLL_MS = 500;
// Under steady writes, a pause between rounds turns many small turns into a few large ones.
const PAUSE_MS = 100;

export interface Worker {
  /** Resolves once the work in hand is done. */
  stop(): Promise<void>;
}

type Dependencies = Omit<TurnContext, "stopping"> & { hints: ChangeHints };

/** Runs a consumer of every workspace on this server. Any number of servers may run the same one. */
export async function runConsumer(dependencies: Dependencies, consumer: ChangeConsumer): Promise<Worker> {
  await registerConsumer(dependencies.db, consumer.name);
  return runGroup(dependencies, { name: consumer.name, concurrency: WORKSPACES_AT_ONCE, member: async () => consumer });
}

export function runGroup(dependencies: Dependencies, group: ConsumerGroup): Worker {
  const { db, log, hints } = dependencies;
  const stopping = new AbortController();
  const turns = new Set<Promise<void>>();
  let backlog = false;

  function report(err: unknown): void {
    log.warn({ err, consumer: group.name }, "A consumer could not reach the log and will try again");
  }

  function start(cursor: LeasedCursor): void {
    const turn = group
      .member(cursor.workspace, cursor.member)
      .then((consumer) => consumer && takeTurn({ ...dependencies, stopping: stopping.signal }, consumer, cursor))
      .catch(report)
      .then((isBehind) => {
        turns.delete(turn);
        poller.runSoon(isBehind || backlog ? 0 : PAUSE_MS);
      });
    turns.add(turn);
  }

  const poller = new Poller(POLL_MS, report, async () => {
    const room = group.concurrency - turns.size;
    const cursors = room > 0 ? await leaseDueCursors(db, group.name, room) : [];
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
