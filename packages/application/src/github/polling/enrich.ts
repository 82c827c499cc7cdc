import { EnrichmentPolicy, isFullName, PollSchedule } from "@threadline/domain";
import type { Context } from "../../ports.ts";
import { observe, type Seen } from "./observe.ts";
import type { WaitingStub } from "./polling-ports.ts";
import { GitHubError, OutOfBudgetError, Requester } from "./requester.ts";

/** Fetches one stub's details. They go into the log like any other read, which is how they survive a rebuild. */
export async function enrich(context: Context, stub: WaitingStub): Promise<void> {
  const { enrichment } = context.github;
  const { workspace } = stub;
  try {
    const seen = await fetchDetails(context, stub);
    await context.stores.mirror.transact(workspace, (session) => observe(context, session, [seen], { quiet: true }));
    await enrichment.settle(stub, "complete");
  } catch (error) {
    const now = context.clock.now();
    if (error instanceof OutOfBudgetError)
      return enrichment.postpone(workspace, error.until, EnrichmentPolicy.quietSince(now));
    if (!(error instanceof GitHubError)) throw error;
    if (error.status === 401) return enrichment.postpone(workspace, EnrichmentPolicy.retryAfterRefusal(now));
    const failures = stub.failures + 1;
    const state = EnrichmentPolicy.stateAfterFailure(failures, error.status === 404 || error.status === 410);
    await enrichment.settle({ ...stub, failures }, state, PollSchedule.retryAt(now, failures));
  }
}

async function fetchDetails(context: Context, stub: WaitingStub): Promise<Seen> {
  const isActor = stub.table === "actors";
  const requester = await Requester.for(context, stub.workspace, "enrichment");
  const { date, body } = await requester.get(isActor ? `/user/${stub.id}` : await repositoryPath(context, stub));
  if (String((body as { id?: number } | null)?.id) !== stub.id)
    throw new GitHubError(404, "The name is now another's.");
  const kind = isActor ? "user" : "repository";
  return { type: `rest.${kind}`, payload: { date, [kind]: body } };
}

async function repositoryPath({ stores }: Context, { workspace, id }: WaitingStub): Promise<string> {
  const [row] = await stores.mirror.get(workspace, "repositories", [id]);
  const fullName = row?.fields.fullName ?? "";
  return isFullName(fullName) ? `/repos/${fullName}` : `/repositories/${id}`;
}
