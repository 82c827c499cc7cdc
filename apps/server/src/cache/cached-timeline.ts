import {
  assertReachable,
  type Context,
  getTimeline,
  groupBy,
  lesserRole,
  type Mentioning,
  readTimelinePage,
  type Timeline,
  type TimelineQuery,
  type WorkspaceView,
  withoutStrangers,
} from "@threadline/application";
import { operations } from "@threadline/contracts";
import { type Caller, type Comment, ResourceAccessPolicy, type ResourceRef, type Viewer } from "@threadline/domain";
import { bytesOf, Serialized } from "../operations/serialized.ts";
import { authorsOfHiddenMentions, hasCutReactions } from "./cached-comments.ts";
import { talliesFor } from "./tallies.ts";

interface CachedPage {
  /** Absent if it uses the mirror, which can change without a word in the log. */
  json?: Buffer;
  byteLength: number;
  /** Whether everybody needs a page of their own. */
  isPersonal: boolean;
  /** Each author's mentions of those who have no comment here. A restricted author may not get all of their names. */
  mentions: Mentioning[];
  hiddenFrom: string[];
}

/** The page is cached for all who may see it, and the caller's read marker and role are spliced in. */
export async function cachedTimeline(
  context: Context,
  caller: Caller,
  query: TimelineQuery,
  view: WorkspaceView,
): Promise<Timeline | Serialized<Timeline>> {
  if (!view.isCaching) return getTimeline(context, caller, query);
  const viewer = await assertReachable(context, caller, query);
  const { limit, from, cursor, around, status, anchorId, metadata } = query;
  const variant = JSON.stringify([limit, from, cursor, around, status, anchorId, metadata]);
  const [tally, shared] = await Promise.all([
    talliesFor(context, viewer, view).withReader(query),
    view.remember("timelines", query, variant, () => load(context, viewer, query)),
  ]);
  const page =
    shared.json && shared.isPersonal
      ? await view.remember("timelines", query, variant + viewer.subject, () => load(context, viewer, query))
      : shared;
  if (!page.json || (ResourceAccessPolicy.isRestricted(viewer) && (await namesStrangers(context, viewer, page)))) {
    return getTimeline(context, caller, query);
  }
  const readUpTo = tally.readers?.get(caller.subject)?.markerAt;
  return Serialized.withFields(page.json, { readUpTo, role: lesserRole(caller, viewer) });
}

async function namesStrangers(
  context: Context,
  viewer: Viewer,
  { mentions, hiddenFrom }: CachedPage,
): Promise<boolean> {
  if (hiddenFrom.includes(viewer.subject)) return true;
  return (await withoutStrangers(context, viewer, mentions)).some((each, index) => each !== mentions[index]);
}

async function load(context: Context, viewer: Viewer, query: TimelineQuery): Promise<CachedPage> {
  const unrestricted = { ...viewer, resourcesClaim: undefined, guest: undefined };
  const { page, comments, usesMirror } = await readTimelinePage(context, unrestricted, query);
  const json = usesMirror ? undefined : bytesOf(operations.getTimeline.output, page);
  const mentions = mentionsByAuthor(query, comments);
  const byteLength = (json?.length ?? 0) + JSON.stringify(mentions).length;
  return {
    json,
    byteLength,
    isPersonal: hasCutReactions(comments),
    mentions,
    hiddenFrom: authorsOfHiddenMentions(comments),
  };
}

function mentionsByAuthor({ resourceType, resourceId }: ResourceRef, comments: Comment[]): Mentioning[] {
  const authors = new Set(comments.map(({ author }) => author));
  const mentioning = comments.filter(
    ({ mentions, mentionedGroups }) => mentionedGroups || mentions?.some((subject) => !authors.has(subject)),
  );
  return [...groupBy(mentioning, ({ author }) => author)].map(([author, own]) => ({
    resourceType,
    resourceId,
    author,
    mentions: [...new Set(own.flatMap(({ mentions = [] }) => mentions))].filter((subject) => !authors.has(subject)),
    mentionedGroups: [...new Set(own.flatMap(({ mentionedGroups = [] }) => mentionedGroups))],
  }));
}
