import type { Act, Caller } from "@threadline/domain";
import type { ChangeLog } from "./changes/change-log.ts";
import type { CommentStore } from "./comments/comment-store.ts";
import type { GitHubContext } from "./github/github-ports.ts";
import type { MirrorStore } from "./github/mirror-store.ts";
import type { LifecycleStore } from "./lifecycle/lifecycle-store.ts";
import type { MemberStore } from "./members/member-store.ts";
import type { NotificationStore } from "./notifications/notification-store.ts";
import type { ReceiptStore } from "./receipts/receipt-store.ts";
import type { ResourceStore } from "./resources/resource-store.ts";
import type { SecretBox } from "./secret-box.ts";
import type { TimelineStore } from "./timelines/timeline-store.ts";
import type { TransferStore } from "./transfer/records.ts";
import type { WebhookSender, WebhookStore } from "./webhooks/webhook-ports.ts";

/** Each write of a store is atomic, and appends its changes to the workspace's log. */
export interface Stores {
  comments: CommentStore;
  receipts: ReceiptStore;
  members: MemberStore;
  resources: ResourceStore;
  timelines: TimelineStore;
  notifications: NotificationStore;
  mirror: MirrorStore;
  lifecycle: LifecycleStore;
  changes: ChangeLog;
}

export interface Clock {
  /** ISO 8601 in UTC, with milliseconds. */
  now(): string;
}

export interface IdGenerator {
  /** A UUID in lower case. */
  next(): string;
}

export interface Markdown {
  /** Every text that could be a mentioned subject. */
  mentionCandidates(source: string): string[];
  findMentions(source: string, known: ReadonlySet<string>): string[];
  /** `names` gives the display name of each mentioned subject. */
  previewOf(source: string, names: ReadonlyMap<string, string>): string;
}

/** Everything that a use case may reach. */
export interface Context {
  stores: Stores;
  webhooks: WebhookStore;
  webhookSender: WebhookSender;
  github: GitHubContext;
  transfer: TransferStore;
  secrets: SecretBox;
  clock: Clock;
  ids: IdGenerator;
  markdown: Markdown;
  resourceTypes: readonly string[];
}

export function actOf({ clock }: Context, caller: Caller): Act {
  return { actor: caller.subject, at: clock.now() };
}
