import { MADE_AT } from "../cast.ts";

const year = new Date(MADE_AT).getUTCFullYear();
const later = (column: string) => `${column} = ${column} + interval '100 years'`;
const laterInside = (column: string) => `${column} = replace(${column}::text, '"${year}-', '"${year + 100}-')::json`;

/**
 * The one edit to what the release wrote: whatever would be pruned or polled again is dated a century on. Answers are
 * recorded afterwards, so they need no correction. The change log keeps its true times, as a paused webhook holds it.
 */
export const POSTPONE_EXPIRY = /* sql */ `
  update threadline.receipts set ${later("created_at")};
  update threadline.consumer_cursors set ${later("paused_at")};
  -- A PostgreSQL server does not follow the clock that was set, and what it made due must be due on any machine.
  update threadline.consumer_cursors set due_at = '${MADE_AT}' where due_at is not null;
  update threadline.webhook_attempts set ${later("at")};
  update threadline.github_quarantine set ${later("last_seen_at")};
  update threadline.github_ledgers set ${later("used_at")};
  update threadline.github_replays set ${later("created_at")}, ${laterInside("run")};
  update threadline.github_runs set ${later("created_at")}, ${laterInside("run")};
  update threadline.github_sources set ${later("next_poll_at")}, ${laterInside("source")};`;
