import type { Comment } from "../comments/comment.ts";
import { badRequest, invalidField } from "../errors.ts";
import { LIMITS } from "../limits.ts";
import { isSameResource, type ResourceRef } from "../resources/resource.ts";
import { assertText } from "../text.ts";
import { PRESENCE_STATES, type Presence, type PresenceEntry, type PresenceState } from "./presence.ts";

const DEFAULT_SECONDS: Record<PresenceState, number> = { viewing: 75, typing: 10, working: 300 };

type Place = Pick<PresenceEntry, "resourceKey" | "tabId">;

/** Each change takes all of one person's live entries, and gives them as they should be. */
export const PresencePolicy = {
  assertValid({ state, text }: Pick<Presence, "state" | "text">): void {
    if (text === undefined) return;
    if (state === "viewing") throw invalidField("text", "goes only with typing or working");
    assertText("text", text.trim(), LIMITS.presenceTextLength);
  },

  assertThread(thread: Pick<Comment, keyof ResourceRef | "parentId"> | undefined, resource: ResourceRef): void {
    if (!thread || !isSameResource(thread, resource)) throw badRequest("Thread not found.", { field: "threadId" });
    if (thread.parentId) throw invalidField("threadId", "is that of a reply", { rootId: thread.parentId });
  },

  expiry(now: string, state: PresenceState, seconds = DEFAULT_SECONDS[state]): string {
    return new Date(Date.parse(now) + seconds * 1000).toISOString();
  },

  /** At a bound the oldest entry makes room, because it is most likely that of a tab which has crashed. */
  set(own: PresenceEntry[], entry: PresenceEntry): PresenceEntry[] {
    const newestFirst = PresencePolicy.clear(own, entry).sort((a, b) => compare(b.setAt, a.setAt));
    let tabs = 0;
    return [entry.state === "viewing" ? asViewing(entry) : entry, ...newestFirst]
      .filter(({ resourceKey }) => resourceKey !== entry.resourceKey || ++tabs <= LIMITS.presenceTabs)
      .slice(0, LIMITS.presenceEntries);
  },

  clear(own: PresenceEntry[], { resourceKey, tabId }: Place): PresenceEntry[] {
    return own.filter((each) => each.resourceKey !== resourceKey || each.tabId !== tabId);
  },

  /** Somebody who typed the comment is still there. An agent that worked on it is done. */
  afterComment(
    own: PresenceEntry[],
    { resourceKey, parentId, createdAt }: Pick<Comment, "parentId" | "createdAt"> & { resourceKey: string },
  ): PresenceEntry[] {
    return own.flatMap((entry) => {
      const isAbout = entry.resourceKey === resourceKey && entry.threadId === parentId && entry.setAt <= createdAt;
      if (!isAbout || entry.state === "viewing") return entry;
      return entry.state === "typing" ? asViewing(entry) : [];
    });
  },

  /** One resource's entries as others see them. The order does not depend on time, so a heartbeat changes nothing. */
  summarize(entries: PresenceEntry[]): { present: Presence[]; total: number } {
    const sorted = entries.toSorted(
      (a, b) =>
        PRESENCE_STATES.indexOf(b.state) - PRESENCE_STATES.indexOf(a.state) ||
        compare(a.subject, b.subject) ||
        compare(a.tabId, b.tabId),
    );
    const people = new Set<string>();
    const present = new Map<string, Presence>();
    for (const { subject, state, threadId, text } of sorted) {
      const key = `${subject}\0${threadId}`;
      const isListed = state === "viewing" ? people.has(subject) : present.has(key);
      people.add(subject);
      if (!isListed && present.size < LIMITS.presenceListed) present.set(key, { subject, state, threadId, text });
    }
    return { present: [...present.values()], total: people.size };
  },
};

export function asViewing<Entry extends Presence>(entry: Entry): Entry {
  return { ...entry, state: "viewing", threadId: undefined, text: undefined };
}

function compare(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}
