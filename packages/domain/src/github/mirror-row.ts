import type { GitHubCommentKind } from "./identity.ts";

// In all of these a missing field is unknown, null is a value, and times are epoch milliseconds.

interface SeenTimes {
  firstSeenAt?: number;
  lastSeenAt?: number;
}

export interface RepositoryFields extends SeenTimes {
  fullName?: string;
  /** The full name in lower case, as GitHub matches it in a URL. */
  path?: string;
  url?: string;
  description?: string | null;
  private?: boolean;
  archived?: boolean;
  defaultBranch?: string;
  language?: string | null;
  stars?: number;
  updatedAt?: number;
  /** This is not called `deleted`, which is permanent, because a repository can be restored. */
  removedFromGitHub?: boolean;
}

export interface ActorFields extends SeenTimes {
  login?: string;
  type?: string;
  avatarUrl?: string;
  url?: string;
  name?: string | null;
}

interface AuthoredFields {
  authorId?: number | null;
  body?: string;
  url?: string;
  createdAt?: number;
  updatedAt?: number;
  deleted?: boolean;
  /** When a REST read last returned it. Stored rows hold this name and the next. */
  sighted?: Stamp;
  /** When a REST read of it last answered 404. */
  missed?: Stamp;
}

export interface ItemFields extends AuthoredFields {
  isPullRequest?: boolean;
  title?: string;
  state?: string;
  stateReason?: string | null;
  closedAt?: number | null;
  locked?: boolean;
  labels?: string[];
  assigneeIds?: number[];
  draft?: boolean;
  merged?: boolean;
  mergedAt?: number;
  headRef?: string;
  baseRef?: string;
  transferredTo?: string;
  transferredFrom?: string[];
}

export interface CommentFields extends AuthoredFields {
  kind?: GitHubCommentKind;
  item?: string;
  reviewState?: string;
  dismissed?: boolean;
  reviewId?: number | null;
  inReplyToId?: number | null;
  path?: string;
  line?: number | null;
  resolved?: boolean;
}

export interface PushFields {
  repositoryId?: number;
  ref?: string;
  before?: string;
  after?: string;
  pushedAt?: number;
  actorId?: number | null;
  forced?: boolean;
  commits?: number;
  headMessage?: string;
}

export interface TallyFields {
  repositoryId?: number;
  day?: string;
  type?: string;
  count?: number;
}

export interface MirrorFields {
  repositories: RepositoryFields;
  actors: ActorFields;
  items: ItemFields;
  comments: CommentFields;
  pushes: PushFields;
  tallies: TallyFields;
}

export const MIRROR_TABLES = ["repositories", "actors", "items", "comments", "pushes", "tallies"] as const;

export type MirrorTable = (typeof MIRROR_TABLES)[number];

/** How recent a claim is: GitHub's time, then 0 for a webhook or a REST read's place in the log. */
export type Stamp = readonly [time: number, read: number];

export interface MirrorRow<Table extends MirrorTable = MirrorTable> {
  id: string;
  fields: MirrorFields[Table];
  /** The stamp of the newest claim about the row. */
  stamp?: Stamp;
  /** The stamps of the fields that were last claimed before that. */
  older?: Record<string, Stamp>;
}

/** What one payload says about one row. Without a stamp it holds only fields that need no order. */
export type Claim = {
  [Table in MirrorTable]: { table: Table; id: string; stamp?: Stamp; fields: MirrorFields[Table] };
}[MirrorTable];
