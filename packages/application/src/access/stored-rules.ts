import { type DefaultAccess, type Grant, type Guest, type ResourceRef, resourceName } from "@threadline/domain";
import { type GroupMemberRow, groupMembers } from "../groups/tables.ts";
import { resourceKeyOf } from "../storage/keys.ts";
import type { Reader } from "../storage/reader.ts";
import type { Lookup } from "../storage/table.ts";
import { accessLists, guests, SETTINGS } from "./tables.ts";

// A list may be long, and other workspaces wait for the same statement.
export const LISTS_PER_LOAD = 50;
// Beyond this many, reading all of somebody's groups is quicker than asking after each.
const MAX_GROUPS_LOOKED_UP = 8;

/** May this person see this resource? */
export interface Question {
  subject: string;
  resource: ResourceRef;
}

/** As much of a workspace's rules as it takes to answer some questions. */
export interface Rules {
  defaultAccess?: DefaultAccess;
  grantsOn(resource: ResourceRef): Grant[] | undefined;
  guestOf(subject: string): Guest | undefined;
  /** It may leave out the groups that have no grant on the resources asked about. */
  groupsOf(subject: string): ReadonlySet<string>;
}

/** Reads past the cache, so it serves a write too. Gives nothing for a workspace that has no rules. */
export async function loadRules(rows: Reader, questions: Question[]): Promise<Rules | undefined> {
  const settings = await rows.get(SETTINGS);
  if (!settings) return undefined;
  const resources = [...new Map(questions.map(({ resource }) => [resourceName(resource), resource])).values()];
  const wanted = new Map(questions.map(({ subject }) => [subject, new Set<string>()]));
  const [lists, found] = await Promise.all([
    loadGrants(rows, resources),
    rows.getAll([...wanted.keys()].map((subject) => guests.byKey({ subject }))),
  ]);
  const listOf = new Map(resources.map((resource, index) => [resourceName(resource), lists[index]]));
  const grantsOn: Rules["grantsOn"] = (resource) => listOf.get(resourceName(resource));
  for (const { subject, resource } of questions) {
    for (const { group } of grantsOn(resource) ?? []) if (group !== undefined) wanted.get(subject)?.add(group);
  }
  const groups = await groupsAmong(rows, wanted);
  const guestOf = new Map(found.map((guest) => [guest.subject, guest]));
  return {
    defaultAccess: settings.defaultAccess,
    grantsOn,
    guestOf: (subject) => guestOf.get(subject),
    groupsOf: (subject) => groups.get(subject) as Set<string>,
  };
}

/** What `loadRules` will look up for these people, if this is still the resource's list. */
export function lookupsOfRules(subjects: string[], resource: ResourceRef, grants: Grant[] = []): Lookup[] {
  const groups = grants.flatMap(({ group }) => group ?? []);
  const askedAfter = groups.length > MAX_GROUPS_LOOKED_UP ? [] : groups;
  return [
    accessLists.byKey({ resourceKey: resourceKeyOf(resource) }),
    ...subjects.flatMap((subject) => [
      guests.byKey({ subject }),
      ...askedAfter.map((groupId) => groupMembers.byKey({ subject, groupId })),
    ]),
  ];
}

/** For each resource, its list if it has one. */
export async function loadGrants(rows: Reader, resources: ResourceRef[]): Promise<(Grant[] | undefined)[]> {
  const grants: (Grant[] | undefined)[] = [];
  while (grants.length < resources.length) {
    const slice = resources.slice(grants.length, grants.length + LISTS_PER_LOAD);
    const lists = slice.map((resource) => accessLists.byKey({ resourceKey: resourceKeyOf(resource) }));
    for (const list of (await rows.load({ lists })).lists) grants.push(list?.grants);
  }
  return grants;
}

/** Takes the groups to ask after for each subject, and gives those that they are in. */
async function groupsAmong(rows: Reader, wanted: Map<string, Set<string>>): Promise<Map<string, Set<string>>> {
  const withMany: string[] = [];
  const lookups: Lookup<GroupMemberRow>[] = [];
  for (const [subject, ids] of wanted) {
    if (ids.size > MAX_GROUPS_LOOKED_UP) withMany.push(subject);
    else for (const groupId of ids) lookups.push(groupMembers.byKey({ subject, groupId }));
  }
  const found = await Promise.all([
    rows.getAll(lookups),
    withMany.length > 0 ? rows.find(groupMembers, { subject: withMany }) : [],
  ]);
  const groups = new Map([...wanted.keys()].map((subject) => [subject, new Set<string>()]));
  for (const { subject, groupId } of found.flat()) groups.get(subject)?.add(groupId);
  return groups;
}
