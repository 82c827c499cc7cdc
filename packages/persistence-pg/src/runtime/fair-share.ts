// The statements that all workspaces share, the writes and LISTEN need connections too.
const RESERVED_PART = 1 / 3;
const MAX_WHILE_DOUBLING_UP = 4;
// Slow queries side by side would take all of the database's cores.
const SLOW_MS = 15;
const SINGLE_FILE_PER_SLOW_MS = 10;

interface Share {
  running: number;
  waiting: (() => void)[];
  /** After a slow query, it runs one at a time until then, or until it has none left. */
  singleFileUntil: number;
}

/**
 * Shares out the connections for queries that one workspace makes by itself. Waiting workspaces take turns, and one
 * runs a second query only while few are running, so that a workspace with none finds a connection free.
 */
export class FairShare {
  readonly #slots: number;
  readonly #shares = new Map<string, Share>();
  /** In the order of their turns. */
  readonly #waiting = new Set<Share>();
  #running = 0;

  constructor(connections: number) {
    this.#slots = connections - Math.floor(connections * RESERVED_PART);
  }

  /** `work` must not wait for another call of this, which might never get its turn. */
  async run<Result>(workspace: string, work: () => Promise<Result>): Promise<Result> {
    const share = this.#shares.get(workspace) ?? { running: 0, waiting: [], singleFileUntil: 0 };
    this.#shares.set(workspace, share);
    if (share.waiting.length === 0 && this.#mayStart(share)) this.#take(share);
    else await this.#turnOf(share);
    const startedAt = performance.now();
    try {
      return await work();
    } finally {
      const tookMs = performance.now() - startedAt;
      const until = tookMs > SLOW_MS ? performance.now() + tookMs * SINGLE_FILE_PER_SLOW_MS : 0;
      share.singleFileUntil = Math.max(share.singleFileUntil, until);
      share.running -= 1;
      this.#running -= 1;
      if (share.running + share.waiting.length === 0) this.#shares.delete(workspace);
      this.#startNext();
    }
  }

  /** The store with those methods, whose first argument names a workspace, taking their turns. */
  around<Store extends object>(store: Store, ...methods: (keyof Store)[]): Store {
    const fair = methods.map((name) => {
      const method = store[name] as (first: OfWorkspace, ...rest: unknown[]) => Promise<unknown>;
      const inTurn: typeof method = (first, ...rest) => this.run(workspaceOf(first), () => method(first, ...rest));
      return [name, inTurn];
    });
    return { ...store, ...Object.fromEntries(fair) };
  }

  #turnOf(share: Share): Promise<void> {
    this.#waiting.add(share);
    return new Promise((resolve) => share.waiting.push(resolve));
  }

  #mayStart({ running, singleFileUntil }: Share): boolean {
    if (running === 0) return this.#running < this.#slots;
    return this.#running < Math.min(this.#slots, MAX_WHILE_DOUBLING_UP) && performance.now() > singleFileUntil;
  }

  #take(share: Share): void {
    share.running += 1;
    this.#running += 1;
  }

  #startNext(): void {
    for (const share of this.#waiting) {
      if (this.#running >= this.#slots) return;
      if (!this.#mayStart(share)) continue;
      this.#take(share);
      share.waiting.shift()?.();
      // It goes to the back, where this loop may meet it again.
      this.#waiting.delete(share);
      if (share.waiting.length > 0) this.#waiting.add(share);
    }
  }
}

type OfWorkspace = string | { workspace: string } | { tenant: string };

function workspaceOf(first: OfWorkspace): string {
  if (typeof first === "string") return first;
  return "workspace" in first ? first.workspace : first.tenant;
}
