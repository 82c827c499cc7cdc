import type { Cacheable, Remember } from "@threadline/application";
import type { ResourceRef } from "@threadline/domain";
import { LRUCache } from "lru-cache";

// Roughly what an entry, or a small value, takes on the heap.
const ENTRY_BYTES = 400;

/** One workspace's part of the cache. Dropping a section orphans its entries, which then age out. */
export interface Section {
  remember: Remember;
  /** An append only added a comment at the end, and spares what is settled. */
  evict(resource: ResourceRef, isAppend: boolean): void;
}

/** The entries of one resource type, by id. Looking up the type and then the id is quicker than joining them into a key. */
type EntriesById = Map<string, Entry>;

interface Entry {
  siblings: EntriesById;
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
    dispose: (_bytes, { siblings, resourceId }) => siblings.delete(resourceId),
  });

  function resize(entry: Entry, change: number): void {
    const bytes = sizes.peek(entry);
    if (bytes !== undefined) sizes.set(entry, bytes + change);
  }

  function addEntry(siblings: EntriesById, resourceId: string): Entry {
    const entry = { siblings, resourceId, variants: new Map(), mayHaveUnsettled: false };
    siblings.set(resourceId, entry);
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
    const byType = new Map<string, EntriesById>();
    return {
      remember<Value extends Cacheable>(
        resource: ResourceRef,
        variant: string,
        load: (resource: ResourceRef) => Promise<Value>,
      ) {
        const { resourceType, resourceId } = resource;
        let siblings = byType.get(resourceType);
        if (!siblings) {
          siblings = new Map();
          byType.set(resourceType, siblings);
        }
        const entry = siblings.get(resourceId) ?? addEntry(siblings, resourceId);
        // Marks it as used.
        sizes.get(entry);
        return (entry.variants.get(variant) as Value | Promise<Value>) ?? fill(entry, variant, load(resource));
      },

      evict({ resourceType, resourceId }, isAppend) {
        const entry = byType.get(resourceType)?.get(resourceId);
        if (entry && isAppend) dropUnsettled(entry);
        else if (entry) sizes.delete(entry);
      },
    };
  };
}

function sizeOf(variant: string, value: Cacheable): number {
  return variant.length + (typeof value === "string" ? value.length : value.byteLength + ENTRY_BYTES);
}
