import type { ResourceRef } from "@threadline/domain";
import { LRUCache } from "lru-cache";

// Roughly what an entry, or a small value, takes on the heap.
const ENTRY_BYTES = 400;

/** A text, or bytes. Settled bytes, such as a full page, are not changed by a comment that is added after them. */
export type Cacheable = string | { byteLength: number; isSettled?: boolean };

type Load<Value> = (resource: ResourceRef) => Promise<Value>;

/** Gives what `load` gave for this resource and variant, unless the resource has changed since. */
export type Remember = <Value extends Cacheable>(
  resource: ResourceRef,
  variant: string,
  load: Load<Value>,
) => Value | Promise<Value>;

/** One workspace's part of the cache. Dropping a section orphans its entries, which then age out. */
export interface Section {
  remember: Remember;
  /** An append only added a comment at the end, and spares what is settled. */
  evict(resource: ResourceRef, isAppend: boolean): void;
}

/** The entries of one resource type, by id. Looking up the two apart spares joining and hashing a key. */
type Shelf = Map<string, Entry>;

interface Entry {
  shelf: Shelf;
  resourceId: string;
  /** Values, or their promises while they load. */
  variants: Map<string, Cacheable | Promise<Cacheable>>;
  /** Spares a burst of comments from each going through all the settled pages. */
  mayHaveUnsettled: boolean;
}

/** Returns the function that makes a new section. */
export function createReadCache(maxBytes: number): () => Section {
  if (maxBytes === 0) return () => ({ remember: (resource, _variant, load) => load(resource), evict() {} });
  const sizes = new LRUCache<Entry, number>({
    maxSize: maxBytes,
    sizeCalculation: (bytes) => bytes,
    noDisposeOnSet: true,
    dispose: (_bytes, { shelf, resourceId }) => shelf.delete(resourceId),
  });

  function resize(entry: Entry, change: number): void {
    const bytes = sizes.peek(entry);
    if (bytes !== undefined) sizes.set(entry, bytes + change);
  }

  function addEntry(shelf: Shelf, resourceId: string): Entry {
    const entry = { shelf, resourceId, variants: new Map(), mayHaveUnsettled: false };
    shelf.set(resourceId, entry);
    sizes.set(entry, ENTRY_BYTES + resourceId.length);
    return entry;
  }

  function fill<Value extends Cacheable>(entry: Entry, variant: string, loading: Promise<Value>): Promise<Value> {
    // Entered while it loads, so that a change which the load misses finds it there to evict.
    const { variants } = entry;
    variants.set(variant, loading);
    entry.mayHaveUnsettled = true;
    loading.then(
      (value) => {
        if (variants.get(variant) !== loading) return;
        variants.set(variant, value);
        resize(entry, sizeOf(variant, value));
      },
      () => variants.get(variant) === loading && variants.delete(variant),
    );
    return loading;
  }

  function dropUnsettled(entry: Entry): void {
    if (!entry.mayHaveUnsettled) return;
    entry.mayHaveUnsettled = false;
    for (const [variant, value] of entry.variants) {
      const isLoaded = !(value instanceof Promise);
      if (isLoaded && typeof value !== "string" && value.isSettled) continue;
      entry.variants.delete(variant);
      if (isLoaded) resize(entry, -sizeOf(variant, value));
    }
  }

  return () => {
    const shelves = new Map<string, Shelf>();
    return {
      remember<Value extends Cacheable>(resource: ResourceRef, variant: string, load: Load<Value>) {
        const { resourceType, resourceId } = resource;
        let shelf = shelves.get(resourceType);
        if (!shelf) {
          shelf = new Map();
          shelves.set(resourceType, shelf);
        }
        const entry = shelf.get(resourceId) ?? addEntry(shelf, resourceId);
        // Marks it as used.
        sizes.get(entry);
        return (entry.variants.get(variant) as Value | Promise<Value>) ?? fill(entry, variant, load(resource));
      },

      evict({ resourceType, resourceId }, isAppend) {
        const entry = shelves.get(resourceType)?.get(resourceId);
        if (entry && isAppend) dropUnsettled(entry);
        else if (entry) sizes.delete(entry);
      },
    };
  };
}

function sizeOf(variant: string, value: Cacheable): number {
  return variant.length + (typeof value === "string" ? value.length : value.byteLength + ENTRY_BYTES);
}
