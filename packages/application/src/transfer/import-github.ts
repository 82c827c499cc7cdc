import { dispatch } from "../github/dispatcher.ts";
import type { MirrorSession, NewEvent } from "../github/mirror-store.ts";
import { replayable } from "../github/replay.ts";
import type { Context } from "../ports.ts";
import type { Records } from "./records.ts";

/** Appends the events that the log lacks and folds them in, telling nobody. Returns how many were new. */
export function importGitHubEvents(
  context: Context,
  workspace: string,
  records: Records["githubEvent"][],
): Promise<number> {
  return context.stores.mirror.transact(workspace, async (session) => {
    const events = await unseen(context, session, records);
    if (events.length === 0) return 0;
    const first = session.nextSeq();
    await session.log(events);
    for (const { type, status } of events) if (type.startsWith("webhook.")) session.count(status, 1);

    const logged = events.map((event, index) => ({ ...event, seq: first + index }));
    await dispatch(context.github, session, replayable(context.github, session, logged));
    return events.length;
  });
}

async function unseen(
  { github }: Context,
  session: MirrorSession,
  records: Records["githubEvent"][],
): Promise<NewEvent[]> {
  const events = new Map<string, NewEvent>();
  for (const { id, event: type, payload, ...rest } of records) {
    if (await session.findDelivery(id)) continue;
    events.set(id, { ...rest, id, type, payload, texts: github.payloads.textsIn(type, JSON.parse(payload)) });
  }
  return [...events.values()];
}

/** What the events themselves cannot say. */
export async function importMirrorState(
  { stores }: Context,
  workspace: string,
  { removed, deliveries }: Records["githubMirror"],
): Promise<void> {
  for (const repositoryId of removed) await stores.mirror.setRemoved(workspace, repositoryId, true);
  const { deliveries: present } = await stores.mirror.state(workspace);
  await stores.mirror.transact(workspace, async (session) => {
    for (const outcome of ["duplicate", "quarantined"] as const)
      session.count(outcome, Math.max(0, deliveries[outcome] - present[outcome]));
  });
}
