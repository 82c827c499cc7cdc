import { type Caller, type TallyFields, WHOLE_WORKSPACE } from "@threadline/domain";
import type { Context } from "../ports.ts";
import { type ConnectionView, connectionView } from "./connection.ts";
import type { ReplayRun } from "./github-ports.ts";
import type { DeliveryCounts } from "./mirror-store.ts";

const LATEST_TALLIES = 200;

export interface GitHubStatus {
  connection: ConnectionView;
  deliveries: DeliveryCounts;
  tallies: Required<TallyFields>[];
  lastReplay?: ReplayRun;
}

export async function getGitHubStatus({ stores, github }: Context, { workspace }: Caller): Promise<GitHubStatus> {
  const [connection, { deliveries, removed }, tallies, [lastReplay]] = await Promise.all([
    github.connections.get(workspace),
    stores.mirror.state(workspace),
    stores.mirror.scan(workspace, "tallies", {
      parents: [WHOLE_WORKSPACE],
      direction: "backward",
      limit: LATEST_TALLIES,
    }),
    github.replays.latest(workspace, 1),
  ]);
  return {
    connection: connectionView(workspace, connection),
    deliveries,
    tallies: tallies
      .map(({ item }) => item.fields as Required<TallyFields>)
      .filter(({ repositoryId }) => !removed.includes(repositoryId)),
    lastReplay,
  };
}
