import type { Feature } from "../ports.ts";
import { webhookAttempts, webhooks } from "./tables.ts";

export const webhooksFeature = {
  tables: [webhookAttempts, webhooks],
  changes: {},
  // An endpoint is of no use without its secret, which is never exported.
  transfer: null,
  erase: null,
  onPurge: null,
  onCommentsDeleted: null,
  prune: null,
} as const satisfies Feature;
