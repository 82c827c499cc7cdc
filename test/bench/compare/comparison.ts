import type { FeedBacklog } from "../feed.ts";
import type { Call } from "../load/apply-load.ts";
import type { ServerProcess } from "../servers/server-process.ts";
import type { Random } from "../workload/random.ts";

/** Threadline or the baseline. `Api` is what a suite needs to make that side's requests. */
export interface Side<Api> {
  name: string;
  commentsTable: string;
  start(label: string, databaseUrl: string, env?: Record<string, string>): Promise<ServerProcess>;
  seed(databaseUrl: string): Promise<Api>;
  /** Makes the database for one scenario from the seeded one, if a plain copy will not do. */
  copy?(templateUrl: string): Promise<{ url: string; drop(): Promise<void> }>;
  /** Waits for the notification feed to catch up, on a side that has one. */
  drainFeed?(databaseUrl: string): Promise<FeedBacklog>;
}

export interface Scenario<Api> {
  /** What `--only` takes. */
  name: string;
  title: string;
  /** Times the baseline's requests a second. */
  target?: number;
  /** Limits the calls that a turn goes round, where they are large and may be repeated. */
  distinct?: number;
  /** Something else keeps the database busy between the turns. */
  isNeverIdle?: boolean;
  threadlineEnv?: Record<string, string>;
  nextCall(api: Api, random: Random): Call;
}

export interface Turn {
  perSecond: number;
  seconds: number;
  p99Ms: number;
  peakRssMb: number | undefined;
  /** As the turn ended, if it wrote anything. */
  feed: FeedBacklog | undefined;
}

export interface Comparison {
  title: string;
  target?: number;
  threadline: Turn[];
  /** Empty if Threadline ran alone. */
  baseline: Turn[];
}
