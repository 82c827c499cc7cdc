import { sql } from "kysely";
import type { Session } from "../database/database.ts";

// This much text makes about half of the 4 MB at which PostgreSQL merges by itself.
const CHARACTERS_PER_MERGE = 500_000;

export type NoteIndexed = (comments: { body: string }[]) => void;

/**
 * New search entries wait in a list, and the insert that fills it must merge it while holding its workspace's lock.
 * Merging a little earlier, on another connection, spares writers that stall. Searches read the list too.
 */
export function createSearchIndexMerger(db: Session): NoteIndexed {
  let waiting = 0;
  let isMerging = false;
  return (comments) => {
    for (const { body } of comments) waiting += body.length;
    if (isMerging || waiting < CHARACTERS_PER_MERGE) return;
    isMerging = true;
    db.rawRows(sql`select gin_clean_pending_list('threadline.comments_search')`)
      // If it fails, an insert merges as it would have.
      .catch(() => {})
      .then(() => {
        waiting = 0;
        isMerging = false;
      });
  };
}
