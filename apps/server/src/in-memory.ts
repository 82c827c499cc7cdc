import type { ChangeConsumer, GitHubStores, SealedConnection } from "@threadline/application";
import { conflict } from "@threadline/domain";
import { createMemoryStores } from "@threadline/persistence-memory";
import type { Persistence, Worker } from "@threadline/persistence-pg";

const IDLE: Worker = { stop: async () => {} };

/** Refuses every call but those given. */
function needsDatabase<Port extends object>(feature: string, present: NoInfer<Partial<Port>> = {}): Port {
  const refuse = (): Promise<never> =>
    Promise.reject(conflict(`${feature} need PostgreSQL, and this Threadline runs in memory.`));
  return new Proxy(present as Port, { get: (target, method) => Reflect.get(target, method) ?? refuse });
}

/** Keeps everything in this process, for a host's own tests. It has no webhooks, polling, replays, export or import. */
export function inMemory(): Persistence {
  const listeners = new Set<(workspace: string) => void>();
  const stores = createMemoryStores((workspace) => {
    for (const listener of listeners) queueMicrotask(() => listener(workspace));
  });
  const connections = new Map<string, SealedConnection>();

  function watch(listener: (workspace: string) => void): Worker {
    listeners.add(listener);
    return { stop: async () => void listeners.delete(listener) };
  }

  /** Without retries: a test should see its handler's failure once. */
  async function runConsumer(consumer: ChangeConsumer): Promise<Worker> {
    const positions = new Map<string, number>();
    let work = Promise.resolve();
    return watch((workspace) => {
      work = work.then(async () => {
        for (const change of await stores.changes.read(
          workspace,
          positions.get(workspace) ?? 0,
          Number.MAX_SAFE_INTEGER,
        )) {
          positions.set(workspace, change.seq);
          if (consumer.wants(change)) await consumer.consume(workspace, [change]).catch(console.error);
        }
      });
    });
  }

  const githubPorts: GitHubStores = {
    connections: {
      get: async (workspace) => connections.get(workspace) ?? {},
      set: async (workspace, sealed) => void connections.set(workspace, sealed),
    },
    replays: needsDatabase("Replays", { list: async () => ({ items: [] }) }),
    retries: needsDatabase("Retries"),
    sources: needsDatabase("Polled repositories", { list: async () => [], reschedule: async () => {} }),
    ledgers: needsDatabase("Polled repositories", { get: async () => undefined }),
    enrichment: needsDatabase("Polled repositories", { counts: async () => ({}) }),
  };

  return {
    stores,
    webhooks: needsDatabase("Webhooks", {
      list: async () => [],
      deleteTenant: async (workspace) => void connections.delete(workspace),
    }),
    transfer: needsDatabase("Export and import"),
    github: { ports: githubPorts, workspaces: async () => [] },
    check: async (workspace) => ({
      ...(await stores.lifecycle.standing(workspace)),
      remember: (resource, _variant, load) => load(resource),
    }),
    runConsumer,
    runGroup: () => IDLE,
    runRetention: () => IDLE,
    watch,
    gauges: async () => ({ pool: { open: 0, idle: 0, waiting: 0 }, consumerLag: [] }),
    ping: async () => {},
  };
}
