import { badRequest, type Caller, DeliveryPolicy, type DeliveryStatus, notFound } from "@threadline/domain";
import type { PageRequest } from "../paging.ts";
import type { Context } from "../ports.ts";
import { assertParsable, type DeliveryOutcome, ingestDelivery } from "./ingest-delivery.ts";
import type { Delivery, Quarantined } from "./mirror-store.ts";

export async function listGitHubDeliveries(
  { stores }: Context,
  caller: Caller,
  query: PageRequest & { status?: DeliveryStatus },
): Promise<{ deliveries: Omit<Delivery, "seq">[]; nextCursor?: string }> {
  const { items, nextCursor } = await stores.mirror.listDeliveries(caller.workspace, query);
  return { deliveries: items.map(({ seq: _, ...delivery }) => delivery), nextCursor };
}

export async function retryGitHubDelivery(
  context: Context,
  { workspace }: Pick<Caller, "workspace">,
  { id }: { id: string },
): Promise<{ outcome: DeliveryOutcome }> {
  const delivery = await context.stores.mirror.getDelivery(workspace, id);
  if (!delivery) throw notFound("Delivery not found.");
  if (DeliveryPolicy.isDuplicateOf(delivery)) return { outcome: "duplicate" };
  return { outcome: await ingestDelivery(context, workspace, { ...delivery, body: Buffer.from(delivery.payload) }) };
}

export async function listGitHubQuarantine(
  { stores }: Context,
  caller: Caller,
  page: PageRequest,
): Promise<{ entries: Quarantined[]; nextCursor?: string }> {
  const { items, nextCursor } = await stores.mirror.listQuarantine(caller.workspace, page);
  return { entries: items, nextCursor };
}

/** An upgrade may have made the payload readable. */
export async function retryGitHubQuarantined(
  context: Context,
  { workspace }: Caller,
  { hash }: { hash: string },
): Promise<{ outcome: DeliveryOutcome }> {
  const { mirror } = context.stores;
  const entry = await mirror.getQuarantined(workspace, hash);
  if (!entry) throw notFound("Nothing with that hash is in quarantine.");
  if (!entry.deliveryId) throw badRequest("This came from polling, which reads it again when it changes.");
  assertParsable(entry.body);

  const outcome = await ingestDelivery(context, workspace, { ...entry, id: entry.deliveryId });
  if (!(await mirror.getDelivery(workspace, entry.deliveryId))) {
    throw badRequest(`It still cannot be read: ${entry.reason}`, { reason: "quarantined" });
  }
  await mirror.transact(workspace, (session) => session.releaseFromQuarantine(hash));
  return { outcome };
}
