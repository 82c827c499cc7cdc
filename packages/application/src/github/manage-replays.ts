import { type Caller, conflict, NOBODY, notFound } from "@threadline/domain";
import { stillErased } from "../members/still-erased.ts";
import { statusOf } from "../members/tables.ts";
import type { PageRequest } from "../paging.ts";
import type { Context } from "../ports.ts";
import { planReplay, type ReplayRequest } from "./plan-replay.ts";
import type { ReplayRun } from "./replay-queue.ts";

export async function reprojectGitHub(
  context: Context,
  caller: Caller,
  { prefix, rebuild }: { prefix?: string; rebuild?: boolean },
): Promise<ReplayRun> {
  const request: ReplayRequest = { mode: rebuild ? "rebuild" : "heal", prefix };
  const run = await queueReplay(context, caller.workspace, request, caller.subject);
  if (run) return run;
  const active = await latestReplay(context, caller.workspace);
  throw conflict("A replay is under way in this workspace. data.id is its id.", { id: active?.id });
}

/** Returns undefined if the workspace has a replay under way. */
export async function queueReplay(
  { github, stores, ids, clock, read }: Context,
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
  if (!(await github.replays.add(workspace, run))) return undefined;
  if (startedBy === undefined) return run;

  // The queue is outside the writer. An erasure that this check misses comes later, and finds the run itself.
  const rows = read(workspace);
  const erased = await stillErased(rows, [startedBy], [await rows.get(statusOf(startedBy))]);
  if (erased.size > 0) await github.replays.replaceStarter(workspace, startedBy, NOBODY);
  return run;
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
