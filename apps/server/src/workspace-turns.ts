// The rest of the connections and cores are left to requests.
const MAX_WORKSPACES_AT_ONCE = 2;

/** Shares heavy work out by workspace, however much of it each has. A workspace has one turn at a time. */
export class WorkspaceTurns {
  /** The workspace that has waited longest comes first. */
  readonly #waiting = new Map<string, (() => void)[]>();
  readonly #running = new Set<string>();
  readonly #workspacesAtOnce: number;

  constructor(workspacesAtOnce = MAX_WORKSPACES_AT_ONCE) {
    this.#workspacesAtOnce = workspacesAtOnce;
  }

  async take<Result>(workspace: string, work: () => Promise<Result>): Promise<Result> {
    await new Promise<void>((start) => {
      const queue = this.#waiting.get(workspace) ?? [];
      queue.push(start);
      this.#waiting.set(workspace, queue);
      this.#startNext();
    });
    try {
      return await work();
    } finally {
      // An embedded database can answer without a turn of the event loop, which would starve every request.
      setImmediate(() => this.#finish(workspace));
    }
  }

  #finish(workspace: string): void {
    const queue = this.#waiting.get(workspace) ?? [];
    this.#running.delete(workspace);
    this.#waiting.delete(workspace);
    if (queue.length > 0) this.#waiting.set(workspace, queue);
    this.#startNext();
  }

  #startNext(): void {
    for (const [workspace, queue] of this.#waiting) {
      if (this.#running.size >= this.#workspacesAtOnce) return;
      if (this.#running.has(workspace)) continue;
      this.#running.add(workspace);
      queue.shift()?.();
    }
  }
}
