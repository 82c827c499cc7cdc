import type { Feature } from "../ports.ts";
import { webhooks } from "./tables.ts";

export const webhooksFeature = {
  tables: [{ name: "webhookAttempts", expires: { field: "at", afterDays: 7 } }, webhooks],
  changes: {},
  // An endpoint is of no use without its secret, which is never exported.
  transfer: null,
  erase: null,
  onPurge: null,
  onCommentsDeleted: null,
  prune: null,
} as const satisfies Feature;
