import type { EnrichmentState, Ledger, RateReport, Schedule } from "@threadline/domain";
import type { Page, PageRequest } from "../../paging.ts";

export interface GitHubResponse {
  status: number;
  body: unknown;
  /** GitHub's clock, in epoch milliseconds. */
  date?: number;
  etag?: string;
  /** From the Link header. */
  next?: string;
  location?: string;
  pollIntervalMs?: number;
  rate: RateReport;
}

export interface GitHubApi {
  /** Takes a path, or a URL that GitHub gave. Follows no redirect, and rejects if no whole answer comes. */
  get(target: string, options: { token?: string; etag?: string }): Promise<GitHubResponse>;
}

export type StreamName = "issues" | "pulls" | "issueComments" | "reviewComments" | "events";

export interface StreamCursor {
  /** Of the list's first page, as it was when all before it had been read. */
  etag?: string;
  /** All that was updated before this has been read. Epoch milliseconds. */
  since?: number;
  /** A scan that is part-way, newest first. */
  resume?: { next: string; since?: number; etag?: string };
}

export interface SweepCursor extends Pick<StreamCursor, "since"> {
  done?: true;
}

export interface Source extends Schedule {
  repositoryId: number;
  fullName: string;
  nextPollAt: string;
  sweepAt: string;
  backfilling: boolean;
  failures: number;
  /** Objects read so far by the backfill. */
  fetched: number;
  lastPolledAt?: string;
  lastError?: string;
}

export interface SourceView extends Source {
  /** A server is reading it now. */
  polling: boolean;
  /** Tasks still to do. */
  waiting: number;
}

/** Where a source's reading has got to. It is saved with the data that it stands for. */
export interface Cursors {
  /** The one that the ETags belong to. */
  credential?: string;
  repositoryEtag?: string;
  streams: Partial<Record<StreamName, StreamCursor>>;
  /** A full scan that is under way. What it sees is marked with its number. */
  sweep?: { mark: number; streams: Partial<Record<StreamName, SweepCursor>> };
}

export interface PollRun {
  id: string;
  repositoryId: number;
  status: "running" | "succeeded" | "paused" | "failed" | "interrupted";
  startedAt: string;
  finishedAt?: string;
  requests: number;
  fetched: number;
  new: number;
  duplicate: number;
  quarantined: number;
  error?: string;
}

export interface LeasedSource {
  workspace: string;
  lease: string;
  source: Source;
  cursors: Cursors;
}

/** Something to read by itself: an item's reviews, or one item or comment. */
export interface Task {
  repositoryId: number;
  /** "reviews", "item" or a comment's key. */
  what: string;
  number: number;
  /** An answer from before this, by GitHub's clock, may lack something of the same second. */
  finalFrom?: number;
}

export interface Stub {
  table: "actors" | "repositories";
  id: string;
}

/** What the poller keeps beside the mirror, in the mirror's own transactions. */
export interface PollingSession {
  /** Records how things look now, and says for each whether that is news. */
  sight(sightings: { key: string; type: string; digest: string }[], sweepMark?: number): Promise<boolean[]>;
  /** Something else has spoken of these, so the next sighting of each is news. */
  forget(keys: string[]): Promise<void>;
  /** Queues stubs for enrichment, and wakes the skipped. */
  noteActivity(stubs: (Stub & { at: number })[]): Promise<void>;
  /** Those of repositories that are not polled are dropped. */
  addTasks(tasks: Task[]): Promise<void>;
  /** Rejects if the source has been removed, or taken over. */
  saveProgress(leased: LeasedSource, run: PollRun, done?: Task): Promise<void>;
}

export interface SourceStore {
  /** Leaves one that is there as it is. */
  add(workspace: string, source: Source): Promise<void>;
  remove(workspace: string, repositoryId: number): Promise<void>;
  list(workspace: string): Promise<SourceView[]>;
  /** Changes each source's times, with no other write between. */
  reschedule(workspace: string, change: (source: Source) => Partial<Source>): Promise<void>;
  /** Saves the end of a run, and gives the source back. */
  release(leased: LeasedSource, run: PollRun): Promise<void>;
  /** In a fixed order, after the given one. */
  tasks(workspace: string, repositoryId: number, after?: Task): Promise<Task[]>;
  /** Makes a task of each live item and comment that the sweep has not marked. */
  queueUnseen(workspace: string, repositoryId: number, mark: number): Promise<void>;
  /** Newest first. */
  runs(workspace: string, page: PageRequest): Promise<Page<PollRun>>;
}

export interface LedgerStore {
  /** Lets `change` update the credential's one ledger in place, with no other write between. */
  update<Result>(credential: string, initial: Ledger, change: (ledger: Ledger) => Result): Promise<Result>;
  get(credential: string): Promise<Ledger | undefined>;
}

export interface WaitingStub extends Stub {
  workspace: string;
  failures: number;
}

export interface EnrichmentStore {
  /** Takes the most recently active waiting stub of each workspace that has a token or a source. */
  takeWaiting(now: string): Promise<WaitingStub[]>;
  settle(stub: WaitingStub, state: EnrichmentState, retryAt?: string): Promise<void>;
  /** Makes the workspace's stubs wait, and skips those that have been quiet since `quietSince`. */
  postpone(workspace: string, until: string, quietSince?: string): Promise<void>;
  counts(workspace: string): Promise<Partial<Record<EnrichmentState, number>>>;
}
