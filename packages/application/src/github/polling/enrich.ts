import { EnrichmentPolicy, PollSchedule } from "@threadline/domain";
import type { Context } from "../../ports.ts";
import { observe } from "./observe.ts";
import type { WaitingStub } from "./polling-ports.ts";
import { GitHubError, OutOfBudgetError, Requester } from "./requester.ts";

/** Fetches one stub's details. They go into the log like any other read, which is how they survive a rebuild. */
export async function enrich(context: Context, stub: WaitingStub): Promise<void> {
  const { enrichment } = context.github;
  const { workspace, table, id } = stub;
  const inMs = (milliseconds: number): string => new Date(Date.parse(context.clock.now()) + milliseconds).toISOString();
  try {
    const requester = await Requester.for(context, workspace, "enrichment");
    const { date, body } = await requester.get(
      table === "actors" ? `/user/${id}` : await repositoryPath(context, stub),
    );
    if (String((body as { id?: number } | null)?.id) !== id) throw new GitHubError(404, "The name is now another's.");
    const seen =
      table === "actors"
        ? { type: "rest.user", payload: { date, user: body } }
        : { type: "rest.repository", payload: { date, repository: body } };
    await context.stores.mirror.transact(workspace, (session) => observe(context, session, [seen], { quiet: true }));
    await enrichment.settle(stub, "complete");
  } catch (error) {
    if (error instanceof OutOfBudgetError)
      return enrichment.outOfBudget(workspace, inMs(-EnrichmentPolicy.quietMs), error.until);
    if (!(error instanceof GitHubError)) throw error;
    // A refused token is no fault of this stub's, and every other would fare the same.
    if (error.status === 401)
      return enrichment.outOfBudget(workspace, new Date(0).toISOString(), inMs(PollSchedule.backOffMs(8)));
    const failures = stub.failures + 1;
    const state = EnrichmentPolicy.stateAfterFailure(failures, error.status === 404 || error.status === 410);
    await enrichment.settle({ ...stub, failures }, state, inMs(PollSchedule.backOffMs(failures)));
  }
}

async function repositoryPath({ stores }: Context, { workspace, id }: WaitingStub): Promise<string> {
  const [row] = await stores.mirror.get(workspace, "repositories", [id]);
  const fullName = row?.fields.fullName ?? "";
  return /^[\w-]+\/(?!\.\.?$)[\w.-]+$/.test(fullName) ? `/repos/${fullName}` : `/repositories/${id}`;
}
