import type { Idempotency, ReceiptStore } from "@threadline/application";
import type { Workspace, Workspaces } from "../workspaces.ts";

export function createReceiptStore(workspaces: Workspaces): ReceiptStore {
  return {
    deleteTenant: async (workspace) => workspaces.of(workspace).receipts.clear(),
    find: async (workspace, subject, key) => workspaces.of(workspace).receipts.get(receiptKey(subject, key)),
  };
}

/** False if the key is taken. */
export function addReceipt({ receipts }: Workspace, { subject, key, fingerprint }: Idempotency, id: string): boolean {
  if (receipts.has(receiptKey(subject, key))) return false;
  receipts.set(receiptKey(subject, key), { id, fingerprint });
  return true;
}

function receiptKey(subject: string, key: string): string {
  return JSON.stringify([subject, key]);
}
