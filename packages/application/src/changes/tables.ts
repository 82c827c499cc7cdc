import { defineTable } from "../storage/table.ts";

export interface CursorRow {
  consumer: string;
  member: string;
  position: number;
  failures: number;
  /** When a server may next take it. Absent while it has caught up. */
  dueAt?: string;
  pausedAt?: string;
}

/** A write only adds and removes these. The cursor store moves them. */
export const consumerCursors = defineTable<CursorRow>()({
  name: "consumerCursors",
  key: ["consumer", "member"],
  ofResource: null,
  ofSubject: null,
  expires: null,
});
