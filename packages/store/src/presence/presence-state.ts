import type { Member, Output } from "@threadline/client";

/** Somebody without a name goes by their subject. */
export type Present = Member & { name: string };

export interface Busy {
  person: Present;
  /** Absent means the resource itself, as for a new thread. */
  threadId?: string | undefined;
  /** Plain text, such as "Reading the logs…". */
  text?: string | undefined;
}

export interface PresenceState {
  /** Each person once, and the user last. In a crowd, these are only some of `total`. */
  people: Present[];
  total: number;
  /** Never the user. */
  typing: Busy[];
  working: Busy[];
}

export const NOBODY: PresenceState = { people: [], total: 0, typing: [], working: [] };

/** People are in the order of their names, so that nobody moves when they begin to type. */
export function presenceStateOf({ present, members, total }: Output<"getPresence">, user?: string): PresenceState {
  const profiles = new Map(members.map((member) => [member.subject, member]));
  const entries = present
    .map(({ subject, ...entry }) => {
      const profile = profiles.get(subject);
      return { ...entry, person: { ...profile, subject, name: profile?.name ?? subject } };
    })
    .sort(
      ({ person: a }, { person: b }) =>
        Number(a.subject === user) - Number(b.subject === user) ||
        a.name.localeCompare(b.name) ||
        a.subject.localeCompare(b.subject),
    );
  const busy = (wanted: string): Busy[] =>
    entries
      .filter(({ state, person }) => state === wanted && person.subject !== user)
      .map(({ person, threadId, text }) => ({ person, threadId, text }));
  const people = [...new Map(entries.map(({ person }) => [person.subject, person])).values()];
  return { people, total, typing: busy("typing"), working: busy("working") };
}
