import { hash } from "node:crypto";
import type { PresenceEntry } from "@threadline/domain";

/** No more of one resource's entries are read, so that a crowd costs a bounded amount. */
export const MAX_ENTRIES_READ = 5_000;

/** Gives all of one person's live entries as they should be. It may be called twice, and must not throw. */
export type PresenceUpdate = (own: PresenceEntry[], now: string) => PresenceEntry[];

export interface PresenceList {
  entries: PresenceEntry[];
  /** The sum of their marks. */
  digest: number;
}

/** It is apart from the writer, the counter and the log. No read gives an entry that has expired. */
export interface PresenceStore {
  /** One server makes them in the order of the calls, and hints at one that changes a mark. Gives its `now`. */
  update(workspace: string, subject: string, decide: PresenceUpdate): Promise<string>;
  /** Sees every update that this server had been asked for. A cut list keeps those who type or work. */
  list(workspace: string, resourceKey: string): Promise<PresenceList>;
  /** By resource key, for the resources where anybody is. */
  digests(workspace: string): Promise<Record<string, number>>;
  delete(workspace: string, of: { subject: string } | { resourceKey: string }): Promise<void>;
  deleteExpired(stopping: AbortSignal): Promise<void>;
}

/** A hash of all but an entry's times, so a heartbeat leaves it as it is. Thousands of them add up exactly. */
export function markOf({ subject, resourceKey, tabId, state, threadId, text, token }: PresenceEntry): number {
  const { role, guest, hasClaim, issuedAt } = token;
  const content = [subject, resourceKey, tabId, state, threadId, text, role, guest, hasClaim, issuedAt];
  return Number.parseInt(hash("sha1", JSON.stringify(content), "hex").slice(0, 10), 16);
}

/** Whether an update has done more than renew. */
export function isNews(before: PresenceEntry[], after: PresenceEntry[]): boolean {
  const gone = before.filter((entry) => !after.includes(entry));
  const added = after.filter((entry) => !before.includes(entry));
  return digestOf(gone) !== digestOf(added);
}

export function digestOf(entries: PresenceEntry[]): number {
  return entries.reduce((sum, entry) => sum + markOf(entry), 0);
}
