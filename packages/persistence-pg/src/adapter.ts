import type { Database } from "./database/database.ts";
import type { ChangeHints } from "./runtime/change-hints.ts";
import type { FairShare } from "./runtime/fair-share.ts";

/** What the stores share. */
export interface Adapter {
  db: Database;
  hints: ChangeHints;
  fair: FairShare;
}
