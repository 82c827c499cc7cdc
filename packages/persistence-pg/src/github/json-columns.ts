import type { Cursors, DeliveryCounts, PollRun, ReplayRun, SealedConnection, Source } from "@threadline/application";
import type { DeliveryFailure, MirrorRow, MirrorTable } from "@threadline/domain";

/** Null stands for a field that the change removes, because JSON would drop undefined. */
export type SourceChange = { [Field in keyof Source]?: Source[Field] | null };

export interface GitHubJsonColumns {
  "githubConnections.sealed": SealedConnection;
  "githubEvents.errors": DeliveryFailure[];
  "githubMirrors.liveVersions": Partial<Record<MirrorTable, number>>;
  "githubMirrors.deliveries": DeliveryCounts;
  "githubMirrors.removed": number[];
  "githubReplays.run": ReplayRun;
  "githubRuns.run": PollRun;
  "githubSources.source": Source;
  "githubSources.cursors": Cursors;
  "githubSources.pendingChange": SourceChange;
  "githubActors.row": MirrorRow;
  "githubComments.row": MirrorRow;
  "githubItems.row": MirrorRow;
  "githubPushes.row": MirrorRow;
  "githubRepositories.row": MirrorRow;
  "githubTallies.row": MirrorRow;
}
