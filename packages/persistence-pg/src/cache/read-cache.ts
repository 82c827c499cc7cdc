import { type ResourceRef, resourceName } from "@threadline/domain";
import { LRUCache } from "lru-cache";
import { batched } from "../database/batched.ts";
import type { Session } from "../database/database.ts";
import { readLogMoves } from "./read-log-moves.ts";

const MAX_WORKSPACES = 50_000;
// Roughly what an entry, or a small value, takes on the heap.
const ENTRY_BYTES = 500;

type Load<Value> = (resource: ResourceRef) => Promise<Value>;

/** One workspace's part of the cache, as fresh as the database was when it was asked for. */
export interface WorkspaceCache {
  /** The place in the log up to which it has caught up. */
  head: number;
  /** Gives what `load` gave for this resource and variant, unless the resource has changed since. */
  remember<Value extends object>(resource: ResourceRef, variant: string, load: Load<Value>): Value | Promise<Value>;
}

/** Resolves after a check that began after the call, so no server ever serves what another has overwritten. */
export type ReadCache = (workspace: string) => Promise<WorkspaceCache>;

interface Entry {
  /** Values, or their promises while they load. */
  variants: Map<string, object>;
  bytes: number;
}

interface Tracked extends WorkspaceCache {
  /** Starts the keys of its entries. Tracking a workspace afresh orphans them all. */
  prefix: string;
  /** A failover or a restore can rewrite the log's tail, and either shows as another start time. */
  serverStartedAt: string;
}

export function createReadCache(db: Session, maxBytes: number): ReadCache {
  const entries = new LRUCache<string, Entry>({ maxSize: maxBytes, sizeCalculation: (entry) => entry.bytes });
  const tracked = new LRUCache<string, Tracked>({ max: MAX_WORKSPACES });
  let generation = 0;

  function remember<Value extends object>(
    key: string,
    resource: ResourceRef,
    variant: string,
    load: Load<Value>,
  ): Value | Promise<Value> {
    const entry = entries.get(key);
    const known = entry?.variants.get(variant);
    if (known) return known as Value | Promise<Value>;

    // Entered while it loads, so that a change which the load misses finds it there to evict.
    const loading = load(resource);
    const variants = (entry?.variants ?? new Map<string, object>()).set(variant, loading);
    if (!entry) entries.set(key, { variants, bytes: ENTRY_BYTES + key.length });
    loading.then(
      (value) => {
        const current = entries.peek(key);
        if (current?.variants !== variants) return;
        variants.set(variant, value);
        const { byteLength = 0 } = value as { byteLength?: number };
        entries.set(key, { variants, bytes: current.bytes + ENTRY_BYTES + variant.length + byteLength });
      },
      () => variants.delete(variant),
    );
    return loading;
  }

  function track(head: number, serverStartedAt: string): Tracked {
    const prefix = `${++generation}:`;
    return {
      prefix,
      head,
      serverStartedAt,
      remember: (resource, variant, load) => remember(prefix + resourceName(resource), resource, variant, load),
    };
  }

  // One lane for all workspaces: they share the query, and checks apply in the order that they were made.
  const check = batched(async (_lane, asked: string[]) => {
    const known = new Map(asked.map((workspace) => [workspace, tracked.get(workspace)]));
    const positions = [...known].map(([workspace, cache]) => ({ workspace, seq: cache?.head }));
    for (const { workspace, head, serverStartedAt, touched } of await readLogMoves(db, positions)) {
      const cache = known.get(workspace);
      if (cache && touched && cache.serverStartedAt === serverStartedAt) {
        for (const name of touched) entries.delete(cache.prefix + name);
        cache.head = head;
      } else {
        const fresh = track(head, serverStartedAt);
        known.set(workspace, fresh);
        tracked.set(workspace, fresh);
      }
    }
    return asked.map((workspace) => known.get(workspace) as WorkspaceCache);
  });

  return (workspace) => check("", workspace);
}
