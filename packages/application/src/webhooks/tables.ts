import type { ChangeKind } from "@threadline/domain";
import { defineTable } from "../storage/table.ts";

/** Whether an endpoint is on, and how it is faring, is in its consumer cursor. */
export interface WebhookRow {
  id: string;
  url: string;
  events: ChangeKind[];
  createdAt: string;
  sealedSecret: string;
  previous?: { sealedSecret: string; expiresAt: string };
}

export const webhooks = defineTable<WebhookRow>()({
  name: "webhooks",
  key: ["id"],
  ofResource: null,
  ofSubject: null,
  expires: null,
});

/** Only the attempt store reads and adds these. */
export const webhookAttempts = { name: "webhookAttempts", expires: { field: "at", afterDays: 7 } } as const;
