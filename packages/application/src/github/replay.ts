import type { Context } from "../ports.ts";
import { dispatch, isEligible } from "./dispatcher.ts";
import type { GitHubContext } from "./github-ports.ts";
import type { LoggedEvent, MirrorSession } from "./mirror-store.ts";
import { MalformedPayloadError } from "./payload-reader.ts";
import { planReplay, type ReplayRequest } from "./plan-replay.ts";
import type { MirrorEvent, Projection } from "./projections.ts";
import { publishEffects } from "./publish-effects.ts";
import type { ReplayProgress } from "./replay-queue.ts";

const FEW_EVENTS = 100;

/** Folds the log again, a batch at a time, so deliveries go on arriving. `report` may throw to stop it. */
export async function replay(
  context: Context,
  workspace: string,
  request: ReplayRequest,
  report: (progress: ReplayProgress) => void | Promise<void> = () => {},
): Promise<ReplayProgress> {
  const { mirror } = context.stores;
  const { github } = context;
  const { cleared, skipped } = planReplay(github.registry, request);
  const runs = ({ name }: Projection): boolean => !skipped.some(({ projection }) => projection === name);
  const progress: ReplayProgress = { position: 0, counts: {}, rowsWritten: 0 };

  async function apply(session: MirrorSession, batch: LoggedEvent[]): Promise<void> {
    const chosen = batch.filter(({ type }) => type.startsWith(request.prefix ?? ""));
    const events = replayable(github, session, chosen);
    const folded = await dispatch(github, session, events, runs);
    // Links follow their items, but nobody is told again.
    publishEffects(session, { touched: [], ended: folded.ended });

    for (const { type } of events) progress.counts[type] = (progress.counts[type] ?? 0) + 1;
    progress.rowsWritten += folded.rowsWritten;
    progress.position = batch.at(-1)?.seq ?? progress.position;
  }

  const rebuild = cleared.length > 0 ? await mirror.startRebuild(workspace, cleared) : undefined;
  try {
    const { head } = await mirror.state(workspace);
    let batch = await mirror.readLog(workspace, 0);
    while (batch.length > 0) {
      const current = batch;
      const last = (current.at(-1) as LoggedEvent).seq;
      // The next batch is fetched while this one is folded.
      [batch] = await Promise.all([
        rebuild || last < head ? mirror.readLog(workspace, last) : [],
        mirror.transact(workspace, (session) => apply(session, current), rebuild),
      ]);
      await report(progress);
      // Near the end, chasing a busy log would never finish.
      if (last >= head && batch.length < FEW_EVENTS) break;
    }

    // Deliveries wait while the last events are folded, so the switch loses nothing.
    const finish = async (session: MirrorSession): Promise<void> => {
      while (progress.position < session.nextSeq() - 1) await apply(session, await session.readLog(progress.position));
      session.switchToRebuild();
    };
    if (rebuild) await mirror.transact(workspace, finish, rebuild);
    return progress;
  } finally {
    if (rebuild) await mirror.endRebuild(workspace, rebuild);
  }
}

/** Leaves out a pending delivery, which moves to the end of the log when it succeeds. */
export function replayable(github: GitHubContext, session: MirrorSession, logged: LoggedEvent[]): MirrorEvent[] {
  return logged
    .filter(({ type, status }) => status !== "pending" && github.registry.has(type))
    .flatMap((event) => readAgain(github, event))
    .filter((event) => isEligible(github, session, event));
}

function readAgain(
  { payloads }: GitHubContext,
  { type, status, receivedAt, seq, payload }: LoggedEvent,
): MirrorEvent[] {
  try {
    const { repositoryId, claims } = payloads.read({ type, seq, payload: JSON.parse(payload) });
    return [{ type, status, receivedAt, repositoryId, claims }];
  } catch (error) {
    // An event of a type that was ignored when it came has never been checked.
    if (error instanceof MalformedPayloadError) return [];
    throw error;
  }
}
