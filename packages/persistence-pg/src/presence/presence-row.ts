import type { PresenceEntry } from "@threadline/domain";
import { sql } from "kysely";
import type { Row } from "../database/read-rows.ts";

export const ENTRY_COLUMNS = sql`resource_key, subject, tab_id, state, thread_id, text, set_at, expires_at, token`;

export function entryOf(row: Row<PresenceEntry>): PresenceEntry {
  const { resourceKey, subject, tabId, state, threadId, text, setAt, expiresAt, token } = row;
  return { resourceKey, subject, tabId, state, threadId, text, setAt, expiresAt, token };
}
