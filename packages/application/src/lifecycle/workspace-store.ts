import type { WorkspaceView } from "../cache/workspace-view.ts";

export interface WorkspaceStore {
  /** Resolves after a query that began after the call, so no server acts on what another has overwritten. */
  view(workspace: string): Promise<WorkspaceView>;
  /** The view that was given last, however old. It is only for guessing what to load. */
  lastView(workspace: string): WorkspaceView | undefined;
  /** Leaves the tombstone. From then on every write to the workspace is refused. */
  markDeleted(workspace: string): Promise<void>;
  /** Says that all else of a deleted workspace has gone. */
  markEmptied(workspace: string): Promise<void>;
  /** Those that are deleted and not yet emptied. */
  unfinishedDeletions(): Promise<string[]>;
  /** The live ones that have changes in their backlog. */
  withBacklog(): Promise<string[]>;
}
