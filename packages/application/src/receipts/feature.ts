import type { Feature } from "../ports.ts";
import { receipts } from "./tables.ts";

export const receiptsFeature = {
  tables: [receipts],
  changes: {},
  transfer: null,
  erase: null,
  onPurge: null,
  onCommentsDeleted: null,
  prune: null,
} as const satisfies Feature;
