import type { Change } from "@threadline/domain";
import type { TenantData } from "../lifecycle/lifecycle-store.ts";

/** The read side of the log. Stores append to it themselves, in the transaction of the write. */
export interface ChangeLog extends TenantData {
  /** The workspace's retained changes after `seq`, oldest first. */
  read(workspace: string, seq: number, limit: number): Promise<Change[]>;
  /** The place of its last change, or 0. */
  head(workspace: string): Promise<number>;
}
