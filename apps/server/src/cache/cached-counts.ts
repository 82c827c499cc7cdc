import {
  type CommentCount,
  type Context,
  type CountComments,
  countComments,
  resourcesToCount,
  type WorkspaceView,
} from "@threadline/application";
import type { Caller, ResourceRef } from "@threadline/domain";
import { Serialized } from "../operations/serialized.ts";
import { type Counts, loadStates, type Reading, type ResourceState } from "./resource-states.ts";

type Answer = { counts: CommentCount[] };

/** A resource's counts are cached for everybody, and `unread` follows from how far the caller has read. */
export async function cachedCounts(
  context: Context,
  caller: Caller,
  input: CountComments,
  view: WorkspaceView,
): Promise<Answer | Serialized<Answer>> {
  if (!view.isCaching) return countComments(context, caller, input);
  const viewer = await context.access.viewerOf(caller);
  const missed = new Map<ResourceRef, number>();
  let loading: Promise<ResourceState[]> | undefined;

  // The resources that are not cached share one query, which starts once all have been looked for.
  function load(resource: ResourceRef): Promise<ResourceState> {
    const place = missed.get(resource) ?? missed.size;
    missed.set(resource, place);
    loading ??= Promise.resolve().then(() => loadStates(context, viewer, [...missed.keys()]));
    return loading.then((states) => states[place] as ResourceState);
  }
  const loadCounts = (resource: ResourceRef): Promise<Counts> => load(resource).then(({ counts }) => counts);
  const loadReading = (resource: ResourceRef): Promise<Reading> => load(resource).then(({ reading }) => reading);

  // A value that was read after the view may be newer than its partner, and the two would then disagree.
  const holds = <Value extends Counts | Reading>(value: Value | Promise<Value>): value is Value =>
    !(value instanceof Promise) && value.readAt <= view.head.seq;

  function jsonOf(resource: ResourceRef): string | Promise<string> {
    const counts = view.remember("counts", resource, "", loadCounts);
    if (!input.unread) return counts instanceof Promise ? counts.then(({ json }) => `${json}}`) : `${counts.json}}`;
    if (holds(counts) && counts.comments === 0) return withUnread(counts, 0);
    const reading = holds(counts) ? view.remember("readers", resource, caller.subject, loadReading) : undefined;
    if (holds(counts) && reading && holds(reading)) return withUnread(counts, reading.seen);
    return load(resource).then((fresh) => withUnread(fresh.counts, fresh.reading.seen));
  }

  const parts = resourcesToCount(context, viewer, input).map(jsonOf);
  const isWaiting = parts.some((part) => typeof part !== "string");
  return Serialized.text(`{"counts":[${(isWaiting ? await Promise.all(parts) : parts).join()}]}`);
}

function withUnread({ json, comments }: Counts, seen: number): string {
  return `${json},"unread":${comments - seen}}`;
}
