import type {
  Activity,
  Bar,
  Comment,
  FollowState,
  Member,
  NotificationKind,
  ResourceRef,
  Revision,
} from "@threadline/domain";
import type { Delivery, DeliveryCounts } from "../github/mirror-store.ts";
import type { ResourceDescription } from "../resources/resource-store.ts";

export const EXPORT_VERSION = 1;

/** The lines of an export, in the order in which they come. `seq` is a place in the exporting workspace's log. */
export interface Records {
  header: { version: number; workspace: string; exportedAt: string; head: number; comments: number };
  bar: Bar & { key: string };
  member: Member & { asOf: number };
  resource: ResourceDescription;
  comment: Omit<Comment, "tenant"> & { seq?: number; revisions?: Revision[] };
  activity: Omit<Activity, "tenant"> & { seq: number };
  marker: ResourceRef & { subject: string; commentId: string };
  follow: ResourceRef & { subject: string; threadId?: string; state: FollowState };
  notification: {
    seq: number;
    recipient: string;
    commentId: string;
    kind: NotificationKind;
    createdAt: string;
    readAt?: string;
  };
  githubLink: ResourceRef & { item: string };
  githubEvent: Omit<Delivery, "seq" | "type"> & { event: string; payload: string };
  githubMirror: { removed: number[]; deliveries: DeliveryCounts };
  /** In one person's export only. */
  reaction: { commentId: string; emoji: string };
  end: { records: number };
}

export type RecordType = keyof Records;

export type TransferRecord<Type extends RecordType = RecordType> = {
  [Each in Type]: { type: Each } & Records[Each];
}[Type];

export interface Line<Type extends RecordType = RecordType> {
  line: number;
  record: TransferRecord<Type>;
}

export type PlainType =
  "bar" | "member" | "resource" | "activity" | "marker" | "follow" | "notification" | "githubLink";

export type KnownComment = Pick<
  Comment,
  "id" | "parentId" | "resourceType" | "resourceId" | "author" | "createdAt" | "body" | "version"
>;

/** One import's writes. Each leaves alone what is there already. In a dry run none changes the workspace. */
export interface ImportTarget {
  /** Comments in the workspace, and those that this import has brought. */
  findComments(ids: string[]): Promise<KnownComment[]>;
  /** Calls are written in the order in which they are made. */
  addComments(comments: Records["comment"][]): Promise<void>;
  /** Returns how many were new. */
  add<Type extends PlainType>(type: Type, records: Records[Type][]): Promise<number>;
  /** Deletes those of these placeholders that no reply has come for, and returns how many. */
  dropChildless(ids: string[]): Promise<number>;
  close(): Promise<void>;
}

export interface TransferStore {
  /** Gives the workspace, or one person's part of it, as it was at one moment. */
  read(
    workspace: string,
    subject: string | undefined,
    write: (records: TransferRecord[]) => Promise<void>,
  ): Promise<void>;
  /** `head` is that of an export. A workspace that has never been written to keeps the export's places in the log. */
  startImport(workspace: string, options: { dryRun: boolean; head?: number; actor: string }): Promise<ImportTarget>;
}
