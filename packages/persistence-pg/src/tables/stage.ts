import { type Steps, slicesOf } from "@threadline/application";
import type { Session } from "../database/database.ts";
import { storeSteps } from "./commit.ts";
import { encodeRows } from "./row-statements.ts";

/** Stores any number of rows without the counter. They go in slices, because encoding them all would stall the server. */
export async function stage(db: Session, workspace: string, { bulkSteps, rowSteps }: Steps): Promise<void> {
  await storeSteps(db, workspace, bulkSteps, new Map());
  for (const step of rowSteps) {
    for await (const rows of slicesOf(step.rows)) {
      await storeSteps(db, workspace, [], encodeRows({ workspace, rowSteps: [{ ...step, rows }], changes: [] }));
    }
  }
}
