import {
  assertReachable,
  type Context,
  getTimeline,
  readTimelinePage,
  type Timeline,
  type TimelineQuery,
  type WorkspaceView,
} from "@threadline/application";
import { operations } from "@threadline/contracts";
import type { Caller, Viewer } from "@threadline/domain";
import { bytesOf, Serialized } from "../operations/serialized.ts";
import { hasCutReactions } from "./cached-comments.ts";
import { talliesFor } from "./tallies.ts";

interface CachedPage {
  /** Absent if it uses the mirror, which can change without a word in the log. */
  json?: Buffer;
  byteLength: number;
  /** Whether everybody needs a page of their own. */
  isPersonal: boolean;
  /** A guest among these needs one, because the names behind their own mentions are withheld. */
  mentioners: string[];
}

/** The page is cached for all who may see it, and the caller's read marker is spliced in. */
export async function cachedTimeline(
  context: Context,
  caller: Caller,
  query: TimelineQuery,
  view: WorkspaceView,
): Promise<Timeline | Serialized<Timeline>> {
  if (!view.isCaching) return getTimeline(context, caller, query);
  const viewer = await assertReachable(context, caller, query);
  const variant = JSON.stringify([query.limit, query.from, query.cursor, query.around]);
  const [tally, shared] = await Promise.all([
    talliesFor(context, viewer, view).withReader(query),
    view.remember("timelines", query, variant, () => load(context, { ...viewer, scope: undefined }, query)),
  ]);
  let page = shared;
  if (page.json && (page.isPersonal || (viewer.scope && page.mentioners.includes(viewer.subject)))) {
    const own = `${variant}${viewer.scope ? "guest" : "member"} ${viewer.subject}`;
    page = await view.remember("timelines", query, own, () => load(context, viewer, query));
  }
  if (!page.json) return getTimeline(context, caller, query);
  return Serialized.withField(page.json, "readUpTo", tally.readers?.get(caller.subject)?.markerAt);
}

async function load(context: Context, viewer: Viewer, query: TimelineQuery): Promise<CachedPage> {
  const { page, comments, usesMirror } = await readTimelinePage(context, viewer, query);
  const json = usesMirror ? undefined : bytesOf(operations.getTimeline.output, page);
  const mentioners = [...new Set(comments.filter(({ mentions }) => mentions).map(({ author }) => author))];
  const byteLength = (json?.length ?? 0) + mentioners.join().length;
  return { json, byteLength, isPersonal: hasCutReactions(comments), mentioners };
}
