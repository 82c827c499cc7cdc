import type { TenantData } from "../lifecycle/lifecycle-store.ts";
/** Somebody's idempotency key, and a hash of the request that it came with. */
export interface Idempotency {
  subject: string;
  key: string;
  fingerprint: string;
}

export interface Receipt {
  /** Of what the request created. */
  id: string;
  fingerprint: string;
}

/** Other stores write a receipt along with what it is for. It outlives that. */
export interface ReceiptStore extends TenantData {
  find(workspace: string, subject: string, key: string): Promise<Receipt | undefined>;
}
