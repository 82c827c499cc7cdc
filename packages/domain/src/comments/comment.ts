import type { Anchor } from "../anchors/anchor.ts";
import type { Attachment } from "../attachments/attachment.ts";
import type { ResourceRef } from "../resources/resource.ts";

export type Metadata = Record<string, string | number | boolean>;

/** Everybody who gave a comment one emoji. */
export interface Reaction {
  emoji: string;
  count: number;
  /** The first of them, up to `LIMITS.reactionSubjects`. */
  subjects: string[];
}

export interface Comment extends ResourceRef {
  id: string;
  tenant: string;
  parentId?: string;
  author: string;
  agent?: true;
  /** How many times in a row agents have answered one another, up to this comment. */
  agentTurn?: number;
  /** A placeholder that holds an erased person's thread together. */
  erased?: true;
  /** It came from a team's old table, and is unread for nobody. */
  imported?: true;
  body: string;
  mentions?: string[];
  /** By their ids. */
  mentionedGroups?: string[];
  /** Those of both that were given as a list, and so stay when the text changes. */
  listedMentions?: string[];
  /** Those of `mentions` that a restricted author typed without knowing of them. No answer has this field. */
  hiddenMentions?: string[];
  /** Only on a top-level comment. */
  anchor?: Anchor;
  metadata?: Metadata;
  attachments?: Attachment[];
  reactions: Reaction[];
  /** Counts edits, from 1. */
  version: number;
  editedAt?: string;
  resolvedBy?: string;
  resolvedAt?: string;
  createdAt: string;
  updatedAt: string;
}

/** Text that an edit replaced. */
export interface Revision {
  version: number;
  body: string;
  createdAt: string;
}

export const THREAD_STATUSES = ["open", "resolved"] as const;

export type ThreadStatus = (typeof THREAD_STATUSES)[number];
