import { badRequest, type Caller, conflict, notFound } from "@threadline/domain";
import type { PageRequest } from "../paging.ts";
import type { Context } from "../ports.ts";
import type { ReplayRun } from "./github-ports.ts";
import { type DeliveryOutcome, ingestDelivery } from "./ingest-delivery.ts";
import type { Delivery, DeliveryStatus, Quarantined } from "./mirror-store.ts";
import { planReplay, type ReplayRequest } from "./replay.ts";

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
  if (delivery.status !== "pending") return { outcome: "duplicate" };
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

/** For after an upgrade that can read it. */
export async function retryGitHubQuarantined(
  context: Context,
  { workspace }: Caller,
  { hash }: { hash: string },
): Promise<{ outcome: DeliveryOutcome }> {
  const { mirror } = context.stores;
  const entry = await mirror.getQuarantined(workspace, hash);
  if (!entry) throw notFound("Nothing with that hash is in quarantine.");
  if (!entry.deliveryId) throw badRequest("This came from polling, which reads it again when it changes.");

  const outcome = await ingestDelivery(context, workspace, { ...entry, id: entry.deliveryId });
  if (!(await mirror.getDelivery(workspace, entry.deliveryId))) {
    throw badRequest(`It still cannot be read: ${entry.reason}`, { reason: "quarantined" });
  }
  await mirror.transact(workspace, (session) => session.releaseFromQuarantine(hash));
  return { outcome };
}

export async function reprojectGitHub(
  context: Context,
  caller: Caller,
  { prefix, rebuild }: { prefix?: string; rebuild?: boolean },
): Promise<ReplayRun> {
  const run = await queueReplay(
    context,
    caller.workspace,
    { mode: rebuild ? "rebuild" : "heal", prefix },
    caller.subject,
  );
  if (run) return run;
  const active = await latestReplay(context, caller.workspace);
  throw conflict("A replay is under way in this workspace. data.id is its id.", { id: active?.id });
}

/** Gives nothing if one is under way. */
export async function queueReplay(
  { github, stores, ids, clock }: Context,
  workspace: string,
  request: ReplayRequest,
  startedBy?: string,
): Promise<ReplayRun | undefined> {
  const plan = planReplay(github.registry, request);
  const { head: total } = await stores.mirror.state(workspace);
  const progress = { position: 0, total, counts: {}, rowsWritten: 0 };
  const run: ReplayRun = {
    id: ids.next(),
    status: "queued",
    ...request,
    startedBy,
    ...plan,
    ...progress,
    createdAt: clock.now(),
  };
  return (await github.replays.add(workspace, run)) ? run : undefined;
}

export async function getGitHubReplay({ github }: Context, caller: Caller, { id }: { id: string }): Promise<ReplayRun> {
  const run = await github.replays.get(caller.workspace, id);
  if (!run) throw notFound("Replay not found.");
  return run;
}

export async function listGitHubReplays(
  { github }: Context,
  caller: Caller,
  page: PageRequest,
): Promise<{ replays: ReplayRun[]; nextCursor?: string }> {
  const { items, nextCursor } = await github.replays.list(caller.workspace, page);
  return { replays: items, nextCursor };
}

export async function latestReplay({ github }: Context, workspace: string): Promise<ReplayRun | undefined> {
  const { items } = await github.replays.list(workspace, { limit: 1 });
  return items[0];
}
