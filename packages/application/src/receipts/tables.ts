import { defineTable } from "../storage/table.ts";

/** Written along with what a keyed request creates, and outlives that. */
export interface ReceiptRow {
  /** A hash of the subject and their idempotency key. */
  key: string;
  /** A hash of the request. */
  fingerprint: string;
  /** Of what the request created. */
  id: string;
  createdAt: string;
}

export const receipts = defineTable<ReceiptRow>()({
  name: "receipts",
  key: ["key"],
  ofResource: null,
  ofSubject: null,
  expires: { field: "createdAt", afterDays: 2 },
});
