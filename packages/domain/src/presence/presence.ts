import type { Role } from "../access/caller.ts";

/** Weakest first. */
export const PRESENCE_STATES = ["viewing", "typing", "working"] as const;

export type PresenceState = (typeof PRESENCE_STATES)[number];

/** What others are shown of somebody on a resource. */
export interface Presence {
  subject: string;
  state: PresenceState;
  threadId?: string;
  text?: string;
}

/** What one tab or process has said of one resource. */
export interface PresenceEntry extends Presence {
  resourceKey: string;
  tabId: string;
  setAt: string;
  expiresAt: string;
  /** Enough of its token to ask later whether it would still be let in. */
  token: { role: Role; guest?: true; hasClaim?: true; issuedAt?: number };
}
