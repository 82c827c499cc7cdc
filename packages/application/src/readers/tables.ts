import type { Position } from "@threadline/domain";
import { defineTable } from "../storage/table.ts";

/** Unread is the resource's comments less these two counts, so it costs the same however many there are. */
export interface ReaderRow {
  resourceKey: string;
  subject: string;
  authored: number;
  /** Other people's comments up to the marker. */
  read: number;
  markerAt?: string;
  markerSeq?: number;
}

export const readers = defineTable<ReaderRow>()({
  name: "readers",
  key: ["resourceKey", "subject"],
  counts: ["authored", "read"],
  ofResource: (resourceKey) => ({ resourceKey }),
  // Their comments have gone by then, so a row that still counts one is of somebody who has come back.
  ofSubject: (subject) => ({ subject, authored: 0 }),
  expires: null,
});

export function markerOf(reader: ReaderRow | undefined): Position | undefined {
  return reader?.markerAt === undefined ? undefined : { at: reader.markerAt, seq: reader.markerSeq ?? 0 };
}

/** The comments that are not unread. */
export function seenBy(reader: ReaderRow | undefined): number {
  return reader ? reader.authored + reader.read : 0;
}
