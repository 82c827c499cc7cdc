import {
  type Context,
  countOf,
  type ReaderRow,
  type ResourceRow,
  readers,
  resourceKeyOf,
  resources,
  seenBy,
} from "@threadline/application";
import { operations } from "@threadline/contracts";
import type { ResourceRef, Viewer } from "@threadline/domain";
import { Serialized } from "../operations/serialized.ts";

interface Cached {
  /** The log's head when it was read. */
  readAt: number;
  byteLength: number;
}

/** A resource's counts, which are the same for everybody. */
export interface Counts extends Cached {
  comments: number;
  /** Without its closing brace, so that `unread` can follow. */
  json: string;
}

/** How far one person has got on a resource. */
export interface Reading extends Cached {
  /** The comments that they wrote or have read. */
  seen: number;
  markerAt?: string;
}

export interface ResourceState {
  counts: Counts;
  reading: Reading;
}

/** All are read at one moment, in a round trip that workspaces share. */
export async function loadStates(
  { stores }: Context,
  { workspace, subject }: Viewer,
  wanted: ResourceRef[],
): Promise<ResourceState[]> {
  const lookups = wanted
    .map(resourceKeyOf)
    .flatMap((key) => [resources.byKey({ key }), readers.byKey({ resourceKey: key, subject })]);
  const { counter, rows } = await stores.tables.load(workspace, lookups);
  const readAt = counter?.head.seq ?? 0;
  return wanted.map(({ resourceId }, index) => {
    const count = countOf(resourceId, rows[2 * index]?.[0] as ResourceRow | undefined);
    const json = Serialized.part(operations.countComments.output.properties.counts.items, count).slice(0, -1);
    return {
      counts: { readAt, comments: count.comments, json, byteLength: json.length },
      reading: readingOf(rows[2 * index + 1]?.[0] as ReaderRow | undefined, readAt),
    };
  });
}

export async function loadReader(
  { stores }: Context,
  { workspace, subject }: Viewer,
  resource: ResourceRef,
): Promise<Reading> {
  const { counter, rows } = await stores.tables.load(workspace, [
    readers.byKey({ resourceKey: resourceKeyOf(resource), subject }),
  ]);
  return readingOf(rows[0]?.[0] as ReaderRow | undefined, counter?.head.seq ?? 0);
}

function readingOf(reader: ReaderRow | undefined, readAt: number): Reading {
  return { readAt, seen: seenBy(reader), markerAt: reader?.markerAt, byteLength: 0 };
}
