import type { Comment, TimelineEntry } from "@threadline/client";
import type { FollowState, ResourceRef } from "@threadline/domain";
import type { Loaded } from "../live-store.ts";
import type { Me } from "../session/tokens.ts";
import type { DraftPlace } from "../writing/draft.ts";
import type { Unsent } from "../writing/unsent.ts";
import type { Details } from "./pages.ts";
import type { Unread } from "./reading.ts";

/** A comment to bring into view. Each request to do so is a new object. */
export interface Focus {
  id: string;
  reason: "link" | "unread" | "own";
  /** The link's comment has been deleted. */
  isGone?: boolean;
}

export interface TimelineState extends Loaded, Omit<Details, "role"> {
  resource?: ResourceRef | undefined;
  /** Where a new thread goes: the resource, with the anchor and the metadata of any filter. */
  place?: DraftPlace | undefined;
  /** The user, with the role that they have on this resource. */
  me?: Me | undefined;
  canWrite: boolean;
  entries: TimelineEntry[];
  hasEarlier: boolean;
  hasLater: boolean;
  unsent: Unsent[];
  /** The places of drafts whose thread or comment has been deleted. */
  orphans: DraftPlace[];
  /** What the user has yet to see, loaded or not, in the timeline's order. */
  unread: Unread[];
  /** The first comment that was unread on opening. It stays, so that a divider does not move while they read. */
  firstUnreadId?: string | undefined;
  focus?: Focus | undefined;
  /** The latest comment of somebody else's that has come since opening. */
  arrived?: Comment | undefined;
  /** The user's choice for the whole resource. */
  follow?: FollowState | undefined;
}

export const LOADING_TIMELINE: TimelineState = {
  status: "loading",
  canWrite: false,
  entries: [],
  hasEarlier: false,
  hasLater: false,
  unsent: [],
  orphans: [],
  unread: [],
};
