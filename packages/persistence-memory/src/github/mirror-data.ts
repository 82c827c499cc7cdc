import {
  type DeliveryCounts,
  type NewEvent,
  NO_DELIVERIES,
  type Quarantined,
  type Rebuild,
} from "@threadline/application";
import { MIRROR_TABLES, type MirrorRow, type MirrorTable } from "@threadline/domain";

export type Tables = Record<MirrorTable, Map<string, MirrorRow>>;

/** Plain data, so that a transaction can work on a copy. */
export interface MirrorData {
  head: number;
  events: (NewEvent & { seq: number })[];
  quarantine: Map<string, Quarantined & { body: Uint8Array; texts: string[] }>;
  deliveries: DeliveryCounts;
  removed: Set<number>;
  tables: Tables;
  lastVersion: number;
  rebuild?: Rebuild & { rows: Tables };
}

export function emptyTables(): Tables {
  return Object.fromEntries(MIRROR_TABLES.map((table) => [table, new Map()])) as Tables;
}

export function emptyMirror(): MirrorData {
  return {
    head: 0,
    events: [],
    quarantine: new Map(),
    deliveries: { ...NO_DELIVERIES },
    removed: new Set(),
    tables: emptyTables(),
    lastVersion: 0,
  };
}
