import type { NewChange } from "@threadline/domain";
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

/** The changes of a large write that were too many for its commit. Short writes append them soon after. */
export const backlog = defineTable<{ writeId: number; page: number; changes: NewChange[] }>()({
  name: "backlog",
  key: ["writeId", "page"],
  ofResource: null,
  ofSubject: null,
  expires: null,
});
