import type { Placed, Position, Receipt, ResourceDescription } from "@threadline/application";
import {
  type Activity,
  type Bar,
  type Change,
  type Comment,
  type FollowState,
  type FollowTarget,
  inboxChange,
  isSameResource,
  type MemberRecord,
  type NewChange,
  type NotificationKind,
  type ResourceRef,
  type Revision,
  resourceName,
  workspaceGone,
} from "@threadline/domain";
import { emptyMirror, type MirrorData } from "./github/mirror-data.ts";

export interface CommentRow extends Placed<Comment> {
  revisions: Revision[];
  /** By recipient. */
  notifications: Map<string, NotificationRow>;
}

export interface NotificationRow {
  id: number;
  recipient: string;
  kind: NotificationKind;
  on: CommentRow;
  createdAt: string;
  readAt?: string;
}

export interface FollowRow extends FollowTarget {
  subject: string;
  state: FollowState;
  since: number;
}

export interface ResourceRow {
  description: ResourceDescription;
  /** The latest time that any of its comments has had. */
  clock: string;
  markers: Map<string, Position>;
}

/** One workspace's rows. Stores share it as they share a database. */
export class Workspace {
  readonly changes: Change[] = [];
  readonly comments = new Map<string, CommentRow>();
  readonly receipts = new Map<string, Receipt>();
  readonly members = new Map<string, MemberRecord>();
  readonly resources = new Map<string, ResourceRow>();
  readonly activities = new Map<string, Placed<Activity>>();
  readonly bars = new Map<string, Bar>();
  isDeleted = false;
  follows: FollowRow[] = [];
  links: (ResourceRef & { item: string })[] = [];
  mirror: MirrorData = emptyMirror();
  readonly #onAppend: () => void;

  constructor(onAppend: () => void) {
    this.#onAppend = onAppend;
  }

  append(change: NewChange): number {
    if (this.isDeleted) throw workspaceGone();
    this.#onAppend();
    return this.changes.push({ ...structuredClone(change), seq: this.changes.length + 1 });
  }

  /** Their notifications, and choices about their threads, go with them. */
  deleteComments(doomed: CommentRow[], at: string): void {
    const recipients = new Set(doomed.flatMap((row) => [...row.notifications.keys()]));
    for (const recipient of [...recipients].sort()) this.append(inboxChange(recipient, at, doomed[0]?.item));
    for (const { item } of doomed) this.comments.delete(item.id);
    this.follows = this.follows.filter(({ threadId }) => !threadId || this.comments.has(threadId));
  }

  /** Oldest first. */
  commentsOn(resource: ResourceRef): CommentRow[] {
    return [...this.comments.values()].filter((row) => isSameResource(row.item, resource));
  }

  resource({ resourceType, resourceId }: ResourceRef): ResourceRow {
    const description = { resourceType, resourceId };
    const row = this.resources.get(resourceName(description)) ?? { description, clock: "", markers: new Map() };
    this.resources.set(resourceName(description), row);
    return row;
  }
}

export class Workspaces {
  readonly #byName = new Map<string, Workspace>();
  readonly #onAppend: (workspace: string) => void;

  constructor(onAppend: (workspace: string) => void) {
    this.#onAppend = onAppend;
  }

  of(name: string): Workspace {
    const workspace = this.#byName.get(name) ?? new Workspace(() => this.#onAppend(name));
    this.#byName.set(name, workspace);
    return workspace;
  }
}
