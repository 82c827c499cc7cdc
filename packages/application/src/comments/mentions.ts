import {
  type Caller,
  type Comment,
  type Edit,
  everyMentionIn,
  LIMITS,
  mentionRecipients,
  ResourceAccessPolicy,
  type ResourceRef,
  type Viewer,
} from "@threadline/domain";
import { loadGrants } from "../access/stored-rules.ts";
import { guests } from "../access/tables.ts";
import { type GroupRow, groups } from "../groups/tables.ts";
import { stillErased } from "../members/still-erased.ts";
import { withoutStrangers } from "../members/strangers.ts";
import { type MemberStatusRow, members, statusOf } from "../members/tables.ts";
import type { Context } from "../ports.ts";
import { type Found, Reader } from "../storage/reader.ts";
import type { Lookup } from "../storage/table.ts";
import type { Write } from "../writer/write.ts";
import { findMentionable } from "./find-mentionable.ts";

/** Subjects and ids of groups. */
export interface NamedInRequest {
  named: string[];
  /** Members whom the text names too, and of whom its restricted author must not learn. */
  hidden: string[];
}

/**
 * Whom a request names: in its list or, without one, in its body. `findResource` gives where the comment is, and throws
 * if the caller may not see that.
 */
export async function namedIn(
  context: Context,
  caller: Caller,
  { body, mentions: list }: { body: string; mentions?: string[] },
  findResource: () => Promise<ResourceRef>,
): Promise<NamedInRequest> {
  if (list) return { named: mentionRecipients(list, caller.subject) ?? [], hidden: [] };
  const candidates = context.markdown.mentionCandidates(body);
  if (candidates.length === 0) return { named: [], hidden: [] };
  // These share one round trip, where finding the viewer would take another.
  const [{ people, groupIds }, guest] = await Promise.all([
    findMentionable(context, caller.workspace, candidates),
    new Reader(context.stores.tables, caller.workspace, "write").get(guests.byKey(caller)),
  ]);
  const among = (known: string[]): string[] => {
    const found = context.markdown.findMentions(body, new Set(known));
    const others = found.filter((name) => name !== caller.subject);
    // A page knows only the others, and must read the text in the same way.
    return others.length === found.length ? others : context.markdown.findMentions(body, new Set(others));
  };
  const checked = (known: string[]): string[] => mentionRecipients(among(known), caller.subject, "body") ?? [];
  const viewer = guest || ResourceAccessPolicy.isRestricted(caller) ? await context.access.viewerOf(caller) : undefined;
  if (!viewer || !ResourceAccessPolicy.isRestricted(viewer))
    return { named: checked([...people, ...groupIds]), hidden: [] };

  // Strangers are left out before a spelling is chosen, or one that fits two would give the second away.
  const resource = await findResource();
  const known = new Set(await knownTo(context, viewer, resource, people, groupIds));
  const named = checked([caller.subject, ...known]);
  const strangers = new Set(people.filter((subject) => subject !== caller.subject && !known.has(subject)));
  // A colleague whose token has a claim may mention anybody on an open resource.
  if (strangers.size === 0 || viewer.guest || (await loadGrants(context.read(viewer.workspace), [resource]))[0]) {
    return { named, hidden: [] };
  }
  const hidden = among(people).filter((subject) => strangers.has(subject));
  return { named, hidden: hidden.slice(0, LIMITS.mentions - named.length) };
}

/**
 * Which of a comment's mentions its text has, before and after an edit. One that is still written there stays, even if
 * its spelling has come to fit somebody else too, or its author could no longer make it.
 */
export function earlierMentionsIn(
  { markdown }: Context,
  comment: Comment,
  body: string,
  named: string[],
): Pick<Edit, "inOldText" | "inNewText"> {
  const earlier = everyMentionIn(comment);
  if (earlier.length === 0) return { inOldText: [], inNewText: [] };
  return {
    // Quotations mentioned people in the first release.
    inOldText: markdown.findMentions(comment.body, new Set(earlier), true),
    // Without the author, their own name could pass for that of somebody spelt alike.
    inNewText: markdown.findMentions(body, new Set([...earlier, ...named, comment.author])),
  };
}

/** To a restricted viewer, other names are plain text. Otherwise the answer would say which of them exist. */
async function knownTo(
  context: Context,
  viewer: Viewer,
  { resourceType, resourceId }: ResourceRef,
  mentions: string[],
  mentionedGroups: string[],
): Promise<string[]> {
  const draft = { resourceType, resourceId, author: viewer.subject, mentions, mentionedGroups };
  const offered = await withoutStrangers(context, viewer, [draft]);
  return offered.flatMap((each) => [...each.mentions, ...each.mentionedGroups]);
}

/** What `sortMentions` will ask for. */
export function mentionLookups(named: string[]): { statuses: Lookup<MemberStatusRow>[]; groups: Lookup<GroupRow>[] } {
  return { statuses: named.map(statusOf), groups: named.map((id) => groups.byKey({ id })) };
}

/** Tells groups from people, and drops the erased. What a comment mentions already stays what it was. */
export async function sortMentions(
  tx: Write,
  viewer: Viewer,
  resource: ResourceRef,
  named: string[],
  found: Found<ReturnType<typeof mentionLookups>>,
  before?: Comment,
): Promise<{ mentions: string[]; mentionedGroups: string[] }> {
  if (named.length === 0) return { mentions: [], mentionedGroups: [] };
  let mentionable = named.filter((id, index) => found.groups[index]?.mentionable && !before?.mentions?.includes(id));
  if (mentionable.length > 0 && ResourceAccessPolicy.isRestricted(viewer)) {
    const [grants] = await loadGrants(tx, [resource]);
    mentionable = mentionable.filter((id) => grants?.some(({ group }) => group === id));
  }
  const [namesakes, erased] = await Promise.all([
    tx.getAll(mentionable.map((subject) => members.byKey({ subject }))),
    stillErased(tx, named, found.statuses),
  ]);
  const isGroup = (name: string): boolean =>
    before?.mentionedGroups?.includes(name) ||
    (mentionable.includes(name) && !namesakes.some(({ subject }) => subject === name));
  return {
    mentions: named.filter((name) => !isGroup(name) && !erased.has(name)),
    mentionedGroups: named.filter(isGroup),
  };
}
