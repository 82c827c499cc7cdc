import type { Database } from "./database/database.ts";
import type { ChangeHints } from "./runtime/change-hints.ts";

/** What the stores share. */
export interface Adapter {
  db: Database;
  hints: ChangeHints;
}
