import type { Claim } from "@threadline/domain";
import type { Context } from "../../ports.ts";
import { type ObserveOptions, observe, type Seen } from "./observe.ts";
import type { Cursors, LeasedSource, PollingSession, PollRun, Task } from "./polling-ports.ts";
import type { Answer, Requester } from "./requester.ts";

/** The run has had its share of time, or the server is stopping. It goes on from its cursors. */
export class TurnOverError extends Error {}

export interface Commit extends Pick<ObserveOptions, "sweepMark"> {
  /** The cursors that move. They are saved with the data or not at all. */
  advance?: Partial<Cursors>;
  tasksFor?(news: Claim[]): Task[];
  done?: Task;
}

/** One run over one source: what its steps share. */
export class Poll {
  readonly context: Context;
  readonly leased: LeasedSource;
  readonly run: PollRun;
  readonly requester: Requester;
  readonly #isTurnOver: () => boolean;

  constructor(context: Context, leased: LeasedSource, run: PollRun, requester: Requester, isTurnOver: () => boolean) {
    this.context = context;
    this.leased = leased;
    this.run = run;
    this.requester = requester;
    this.#isTurnOver = isTurnOver;
  }

  get isSweepDue(): boolean {
    return this.leased.source.sweepAt <= this.run.startedAt;
  }

  /** Takes a path under the repository, or a URL that GitHub gave. */
  async get(target: string, options?: Parameters<Requester["get"]>[1]): Promise<Answer> {
    if (this.#isTurnOver()) throw new TurnOverError();
    const isUnderRepository = !/^(https?:|\/repositories\/)/.test(target);
    try {
      return await this.requester.get(
        isUnderRepository ? `/repos/${this.leased.source.fullName}${target}` : target,
        options,
      );
    } finally {
      this.run.requests = this.requester.requests;
    }
  }

  /** Wraps an object as the log keeps it, with what the object itself does not say. */
  seen(type: string, { date }: Answer, parts: object): Seen {
    return { type: `rest.${type}`, payload: { date, repository: { id: this.leased.source.repositoryId }, ...parts } };
  }

  async commit(seen: Seen[], { advance, tasksFor, done, sweepMark }: Commit = {}): Promise<void> {
    const { context, leased, run } = this;
    const cursors = { ...leased.cursors, ...advance, streams: { ...leased.cursors.streams, ...advance?.streams } };
    const { backfilling, fetched } = leased.source;
    const source = { ...leased.source, fetched: fetched + (backfilling ? seen.length : 0) };

    const counted = await context.stores.mirror.transact(leased.workspace, async (session) => {
      const { news, duplicate, quarantined } = await observe(context, session, seen, { quiet: backfilling, sweepMark });
      const polling = session.polling as PollingSession;
      await polling.addTasks(tasksFor?.(news.flat()) ?? []);
      const counts = {
        fetched: run.fetched + seen.length,
        new: run.new + news.length,
        duplicate: run.duplicate + duplicate,
        quarantined: run.quarantined + quarantined,
      };
      await polling.saveProgress({ ...leased, source, cursors }, { ...run, ...counts }, done);
      return counts;
    });
    Object.assign(run, counted);
    Object.assign(leased, { source, cursors });
  }
}
