import { type ResourceRef, resourceName } from "@threadline/domain";
import { LRUCache } from "lru-cache";

// Roughly what an entry, or a small value, takes on the heap.
const ENTRY_BYTES = 400;

/** Bytes, or a text. */
export type Cacheable = { byteLength: number } | string;

type Load<Value> = (resource: ResourceRef) => Promise<Value>;

/** Gives what `load` gave for this resource and variant, unless the resource has changed since. */
export type Remember = <Value extends Cacheable>(
  resource: ResourceRef,
  variant: string,
  load: Load<Value>,
) => Value | Promise<Value>;

interface Entry {
  /** Values, or their promises while they load. */
  variants: Map<string, Cacheable | Promise<Cacheable>>;
  bytes: number;
}

/** One workspace's part of the cache. Dropping a section orphans its entries, which then age out. */
export interface Section {
  remember: Remember;
  evict(resourceName: string): void;
}

/** Returns the function that makes a new section. */
export function createReadCache(maxBytes: number): () => Section {
  if (maxBytes === 0) return () => ({ remember: (resource, _variant, load) => load(resource), evict() {} });
  const entries = new LRUCache<string, Entry>({ maxSize: maxBytes, sizeCalculation: (entry) => entry.bytes });
  let sections = 0;

  function fill<Value extends Cacheable>(
    key: string,
    entry: Entry | undefined,
    variant: string,
    loading: Promise<Value>,
  ): Promise<Value> {
    // Entered while it loads, so that a change which the load misses finds it there to evict.
    const variants: Entry["variants"] = (entry?.variants ?? new Map()).set(variant, loading);
    if (!entry) entries.set(key, { variants, bytes: ENTRY_BYTES + key.length });
    loading.then(
      (value) => {
        const current = entries.peek(key);
        if (current?.variants !== variants) return;
        variants.set(variant, value);
        const bytes = typeof value === "string" ? value.length : value.byteLength + ENTRY_BYTES;
        entries.set(key, { variants, bytes: current.bytes + variant.length + bytes });
      },
      () => variants.delete(variant),
    );
    return loading;
  }

  return () => {
    const prefix = `${++sections}:`;
    return {
      remember(resource, variant, load) {
        const key = prefix + resourceName(resource);
        const entry = entries.get(key);
        return (
          (entry?.variants.get(variant) as Awaited<ReturnType<typeof load>> | undefined) ??
          fill(key, entry, variant, load(resource))
        );
      },
      evict: (name) => void entries.delete(prefix + name),
    };
  };
}
