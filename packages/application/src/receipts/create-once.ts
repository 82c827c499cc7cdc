import { hash } from "node:crypto";
import { type Caller, conflict, gone } from "@threadline/domain";
import type { Context } from "../ports.ts";
import type { Idempotency } from "./receipt-store.ts";

export interface Creation<Thing> {
  key: string | undefined;
  /** What makes two requests the same. */
  content: unknown[];
  /** Gives nothing if the store refuses, as it does when the key is taken. */
  create(idempotency?: Idempotency): Promise<Thing | undefined>;
  get(id: string): Promise<Thing | undefined>;
}

/** A repeat of a keyed request gets what the first one made, as it is now. */
export async function createOnce<Thing>(
  { stores }: Context,
  { workspace, subject }: Caller,
  { key, content, create, get }: Creation<Thing>,
): Promise<Thing | undefined> {
  if (key === undefined) return create();
  const fingerprint = hash("sha256", JSON.stringify([key, ...content]), "base64url");

  const findEarlier = async (): Promise<Thing | undefined> => {
    const receipt = await stores.receipts.find(workspace, subject, key);
    if (!receipt) return undefined;
    if (receipt.fingerprint !== fingerprint) {
      throw conflict("This idempotency key was used with other content. Send a new key with each new request.");
    }
    const thing = await get(receipt.id);
    if (!thing) throw gone("What this idempotency key created has been deleted.");
    return thing;
  };

  // The second look is for the loser of a race between repeats.
  return (await findEarlier()) ?? (await create({ subject, key, fingerprint })) ?? (await findEarlier());
}
