import type { CheckWorkspace } from "./cache/check-workspace.ts";
import type { ChangeHints } from "./changes/change-hints.ts";
import type { WorkspaceWriter } from "./changes/workspace-writer.ts";
import type { NoteIndexed } from "./comments/search-index-merger.ts";
import type { Database } from "./database/database.ts";

/** What the stores share. */
export interface Adapter {
  db: Database;
  write: WorkspaceWriter;
  hints: ChangeHints;
  check: CheckWorkspace;
  noteIndexed: NoteIndexed;
}
