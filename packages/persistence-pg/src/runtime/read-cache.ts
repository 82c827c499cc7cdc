import type { CacheArea, Cacheable, Remember } from "@threadline/application";
import { ACCESS_AREAS } from "@threadline/application";
import type { ResourceRef } from "@threadline/domain";
import { LRUCache } from "lru-cache";

// Roughly what an entry, or a small value, takes on the heap.
const ENTRY_BYTES = 400;
const VALUE_BYTES = 150;
const ERAS_PER_FILL = 16;
// With caching off, this much still holds the rules of access.
const MIN_BYTES = 8 * 1024 * 1024;

/** One workspace's part of the cache. Dropping a section, or an area of it, orphans its entries, which then age out. */
export interface Section {
  remember: Remember;
  evictArea(area: CacheArea): void;
  evict(area: CacheArea, resource: ResourceRef): void;
  evictUnsettled(area: CacheArea, resource: ResourceRef): void;
  evictVariant(area: CacheArea, resource: ResourceRef, variant: string): void;
}

/** The entries of one resource type. Looking up the type and then the id is quicker than joining them into a key. */
type EntriesById = Map<string, Entry>;

/** A value, or its promise while it loads. */
type Kept = Cacheable | Promise<Cacheable>;

interface Entry {
  siblings: EntriesById;
  resourceId: string;
  /** The variant without a name. Most entries have no other, and a Map would double their size and the time to read them. */
  plain: Kept | undefined;
  variants: Map<string, Kept> | undefined;
  /** Spares a burst of comments from each going through all the settled pages. */
  mayHaveUnsettled: boolean;
  markedInEra: number;
}

/** Returns the function that makes a new section. */
export function createReadCache(cacheBytes: number): () => Section {
  const maxBytes = cacheBytes === 0 ? MIN_BYTES : cacheBytes;
  const kept: readonly CacheArea[] = ACCESS_AREAS;
  const sizes = new LRUCache<Entry, number>({
    maxSize: maxBytes,
    sizeCalculation: (bytes) => bytes,
    noDisposeOnSet: true,
    dispose: (_bytes, { siblings, resourceId }) => siblings.delete(resourceId),
  });

  // Moving an entry in the order costs more than finding it. So a use moves it only once in an era, which is the time
  // in which a small part of the cache is filled anew.
  let era = 0;
  let addedInEra = 0;

  function setSize(entry: Entry, oldBytes: number, addedBytes: number): void {
    sizes.set(entry, oldBytes + addedBytes);
    addedInEra += Math.max(addedBytes, 0);
    if (addedInEra < maxBytes / ERAS_PER_FILL) return;
    era += 1;
    addedInEra = 0;
  }

  function resize(entry: Entry, addedBytes: number): void {
    const bytes = sizes.peek(entry);
    if (bytes !== undefined) setSize(entry, bytes, addedBytes);
  }

  function markUsed(entry: Entry): void {
    if (entry.markedInEra === era) return;
    entry.markedInEra = era;
    sizes.get(entry);
  }

  function addEntry(siblings: EntriesById, resourceId: string): Entry {
    const entry = {
      siblings,
      resourceId,
      plain: undefined,
      variants: undefined,
      mayHaveUnsettled: false,
      markedInEra: era,
    };
    siblings.set(resourceId, entry);
    setSize(entry, 0, ENTRY_BYTES + resourceId.length);
    return entry;
  }

  function fill<Value extends Cacheable>(entry: Entry, variant: string, loading: Promise<Value>): Promise<Value> {
    // Entered while it loads, so that a change which the load misses finds it there to evict.
    keep(entry, variant, loading);
    entry.mayHaveUnsettled = true;
    loading.then(
      (value) => {
        if (keptIn(entry, variant) !== loading) return;
        keep(entry, variant, value);
        resize(entry, sizeOf(variant, value));
      },
      () => keptIn(entry, variant) === loading && drop(entry, variant),
    );
    return loading;
  }

  function drop(entry: Entry, variant: string): void {
    const value = keptIn(entry, variant);
    if (variant === "") entry.plain = undefined;
    else entry.variants?.delete(variant);
    if (value !== undefined && !(value instanceof Promise)) resize(entry, -sizeOf(variant, value));
  }

  return () => {
    const areas: Partial<Record<CacheArea, Map<string, EntriesById>>> = {};
    const entryOf = (area: CacheArea, { resourceType, resourceId }: ResourceRef): Entry | undefined =>
      areas[area]?.get(resourceType)?.get(resourceId);

    function siblingsOf(area: CacheArea, resourceType: string): EntriesById {
      areas[area] ??= new Map();
      const siblings = areas[area].get(resourceType) ?? new Map();
      areas[area].set(resourceType, siblings);
      return siblings;
    }

    return {
      remember<Value extends Cacheable>(
        area: CacheArea,
        resource: ResourceRef,
        variant: string,
        load: (resource: ResourceRef) => Promise<Value>,
      ) {
        if (cacheBytes === 0 && !kept.includes(area)) return load(resource);
        const entry = entryOf(area, resource) ?? addEntry(siblingsOf(area, resource.resourceType), resource.resourceId);
        markUsed(entry);
        return (keptIn(entry, variant) as Value | Promise<Value>) ?? fill(entry, variant, load(resource));
      },

      evictArea(area) {
        areas[area] = undefined;
      },

      evict(area, resource) {
        const entry = entryOf(area, resource);
        if (entry) sizes.delete(entry);
      },

      evictUnsettled(area, resource) {
        const entry = entryOf(area, resource);
        if (!entry?.mayHaveUnsettled) return;
        entry.mayHaveUnsettled = false;
        for (const variant of ["", ...(entry.variants?.keys() ?? [])])
          if (!isSettled(keptIn(entry, variant))) drop(entry, variant);
      },

      evictVariant(area, resource, variant) {
        const entry = entryOf(area, resource);
        if (entry) drop(entry, variant);
      },
    };
  };
}

function keptIn(entry: Entry, variant: string): Kept | undefined {
  return variant === "" ? entry.plain : entry.variants?.get(variant);
}

function keep(entry: Entry, variant: string, value: Kept): void {
  if (variant === "") entry.plain = value;
  else entry.variants = (entry.variants ?? new Map()).set(variant, value);
}

function isSettled(value: Kept | undefined): boolean {
  return typeof value === "object" && "isSettled" in value && value.isSettled === true;
}

function sizeOf(variant: string, value: Cacheable): number {
  return variant.length + (typeof value === "string" ? value.length : value.byteLength + VALUE_BYTES);
}
