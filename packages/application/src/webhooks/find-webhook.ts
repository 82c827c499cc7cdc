import { type CursorRow, consumerCursors } from "../changes/tables.ts";
import type { Reader } from "../storage/reader.ts";
import { type WebhookRow, webhooks } from "./tables.ts";

/** Each endpoint is a consumer of the log, in this group. */
export const WEBHOOK_CONSUMERS = "webhooks";

export interface WebhookState extends WebhookRow {
  enabled: boolean;
  /** How often the next event has failed. */
  failures: number;
}

export function cursorOf(id: string): Pick<CursorRow, "consumer" | "member"> {
  return { consumer: WEBHOOK_CONSUMERS, member: id };
}

export async function findWebhook(rows: Reader, id: string): Promise<WebhookState | undefined> {
  const { webhook, cursor } = await rows.load({
    webhook: webhooks.byKey({ id }),
    cursor: consumerCursors.byKey(cursorOf(id)),
  });
  return webhook && cursor && { ...webhook, enabled: cursor.pausedAt === undefined, failures: cursor.failures };
}
