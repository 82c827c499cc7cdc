type Task = (stopping: AbortSignal) => Promise<void>;

/** Runs a task at once and then at an interval, never twice at a time, and sooner when asked. */
export class Poller {
  readonly #intervalMs: number;
  readonly #onError: (error: unknown) => void;
  readonly #task: Task;
  readonly #stopping = new AbortController();
  #timer?: NodeJS.Timeout;
  #running?: Promise<void>;
  #dueAt = Number.POSITIVE_INFINITY;
  #startedAt = 0;

  constructor(intervalMs: number, onError: (error: unknown) => void, task: Task) {
    this.#intervalMs = intervalMs;
    this.#onError = onError;
    this.#task = task;
    this.runSoon(0);
  }

  /** Brings the next run forward, to no sooner than `gapMs` after the start of the last. */
  runSoon(gapMs: number): void {
    const dueAt = this.#startedAt + gapMs;
    if (dueAt >= this.#dueAt) return;
    this.#dueAt = dueAt;
    if (!this.#running) this.#schedule();
  }

  async stop(): Promise<void> {
    this.#stopping.abort();
    clearTimeout(this.#timer);
    await this.#running;
  }

  #schedule(): void {
    clearTimeout(this.#timer);
    if (this.#stopping.signal.aborted) return;
    this.#timer = setTimeout(() => this.#run(), Math.max(0, this.#dueAt - performance.now()));
  }

  #run(): void {
    this.#startedAt = performance.now();
    this.#dueAt = this.#startedAt + this.#intervalMs;
    this.#running = this.#task(this.#stopping.signal)
      .catch(this.#onError)
      .finally(() => {
        this.#running = undefined;
        this.#schedule();
      });
  }
}
