import type { ChangeKind } from "@threadline/domain";
import type { TenantData } from "../lifecycle/lifecycle-store.ts";
import type { Page, PageRequest } from "../paging.ts";

export interface Webhook {
  id: string;
  url: string;
  events: ChangeKind[];
  enabled: boolean;
  /** How often the next event has failed. */
  failures: number;
  createdAt: string;
}

export interface StoredWebhook extends Webhook {
  sealedSecret: string;
  previous?: { sealedSecret: string; expiresAt: string };
}

export type WebhookUpdate = Partial<Pick<StoredWebhook, "url" | "events" | "enabled" | "sealedSecret" | "previous">>;

/** What came of sending. An answer's body is never kept. */
export interface Outcome {
  status?: number;
  error?: string;
}

export interface Attempt extends Outcome {
  seq: number;
  kind: ChangeKind;
  at: string;
  durationMs: number;
}

/** An endpoint is a consumer of the log, with a cursor of its own that starts at the present. */
export interface WebhookStore extends TenantData {
  /** False if the workspace already has `limit`. */
  add(workspace: string, webhook: StoredWebhook, limit: number): Promise<boolean>;
  get(workspace: string, id: string): Promise<StoredWebhook | undefined>;
  list(workspace: string): Promise<StoredWebhook[]>;
  /** Switching it on also tries the waiting event at once. */
  update(workspace: string, id: string, update: WebhookUpdate): Promise<void>;
  remove(workspace: string, id: string): Promise<void>;
  addAttempt(workspace: string, id: string, attempt: Attempt): Promise<void>;
  /** Newest first. */
  listAttempts(workspace: string, id: string, page: PageRequest): Promise<Page<Attempt>>;
}

export interface WebhookMessage {
  id: string;
  body: string;
  /** It is signed with each. */
  secrets: string[];
}

export interface WebhookSender {
  newSecret(): string;
  /** Why nothing could be sent to this URL, if that is known already. */
  refusalOf(url: string): Promise<string | undefined>;
  send(url: string, message: WebhookMessage): Promise<Outcome>;
}
