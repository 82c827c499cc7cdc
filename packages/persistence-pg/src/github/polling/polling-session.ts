import type { PollingSession } from "@threadline/application";
import { conflict } from "@threadline/domain";
import type { Session } from "../../database/database.ts";
import { clearDigests, loadDigests, saveDigests } from "./digests.ts";
import { noteActivity } from "./note-activity.ts";
import { saveRun } from "./poll-runs.ts";
import { updateIfHeld } from "./source-leases.ts";
import { addTasks, deleteTask } from "./tasks.ts";

export function pollingSession(db: Session, workspace: string): PollingSession {
  return {
    loadDigests: (keys) => loadDigests(db, workspace, keys),
    saveDigests: (digests, sweepMark) => saveDigests(db, workspace, digests, sweepMark),
    clearDigests: (keys) => clearDigests(db, workspace, keys),
    noteActivity: (targets) => noteActivity(db, workspace, targets),
    addTasks: (tasks) => addTasks(db, workspace, tasks),

    async saveProgress(leased, run, done) {
      const progress = { source: JSON.stringify(leased.source), cursors: JSON.stringify(leased.cursors) };
      const isHeld = await updateIfHeld(db, leased, progress);
      if (!isHeld) throw conflict("The repository was removed, or another server has taken it over.");
      await saveRun(db, workspace, run);
      if (done) await deleteTask(db, workspace, done);
    },
  };
}
