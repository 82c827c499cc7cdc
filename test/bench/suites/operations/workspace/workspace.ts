import type { Comment } from "@threadline/domain";

export const SIZES = ["small", "large"] as const;

export type Size = (typeof SIZES)[number];

export interface Shape {
  comments: number;
  longThreadReplies: number;
  /** One in this many of its threads is resolved. */
  resolveEvery: number;
  activities: number;
  /** How many people have reacted to its long thread. */
  reactions: number;
}

export const SHAPES: Record<Size, Shape> = {
  small: { comments: 50, longThreadReplies: 20, resolveEvery: 3, activities: 5, reactions: 20 },
  large: { comments: 50_000, longThreadReplies: 5_000, resolveEvery: 50, activities: 500, reactions: 1_000 },
};

export const SEEDED_EMOJI = "👍";

/** Follows one measured resource from its start, and does nothing else. */
export const followerOf = (resourceId: string) => `follower-of-${resourceId}`;

export interface Seeded {
  comment: Comment;
  /** Whether its thread is. */
  resolved: boolean;
}

export interface Tally {
  comments: number;
  unresolved: number;
  lastActivityAt: string;
}

/** A resource that cases are timed on. Its lists are oldest first. */
export interface Resource {
  ref: { resourceType: string; resourceId: string };
  comments: Comment[];
  resolved: Comment[];
  threads: Comment[];
  /** The oldest thread, which is open. */
  longThread: Comment;
  longThreadReplies: Comment[];
}

/** What was seeded, to check answers against. */
export interface Workspace {
  resources: Record<Size, Resource>;
  /** Of every resource, by id. */
  tallies: Map<string, Tally>;
  /** The first page of each planned search, as ids. */
  found: Map<object, string[]>;
}
