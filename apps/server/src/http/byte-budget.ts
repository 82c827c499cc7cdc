import { type ThreadlineError, unavailable } from "@threadline/domain";

/** What one request holds of a budget. */
export interface Holding {
  add(bytes: number): void;
  /** Gives all of it back. This can be repeated. */
  release(): void;
}

/**
 * Shares memory between workspaces. One may hold no more than is left free, so alone it gets half, and however
 * many are busy, there is room for one that holds less than they do.
 */
export class ByteBudget {
  readonly #held = new Map<string, number>();
  #free: number;

  constructor(bytes: number) {
    this.#free = bytes;
  }

  hasRoom(workspace: string, bytes: number): boolean {
    return (this.#held.get(workspace) ?? 0) + bytes <= this.#free - bytes;
  }

  /** A workspace that holds nothing never is, whatever the others hold. */
  isOverShare(workspace: string): boolean {
    return this.#held.has(workspace) && !this.hasRoom(workspace, 0);
  }

  open(workspace: string): Holding {
    let own = 0;
    const add = (bytes: number): void => {
      own += bytes;
      this.#free -= bytes;
      const held = (this.#held.get(workspace) ?? 0) + bytes;
      if (held > 0) this.#held.set(workspace, held);
      else this.#held.delete(workspace);
    };
    return { add, release: () => add(-own) };
  }
}

export function overShare(what: string): ThreadlineError {
  return unavailable(`This workspace has too many ${what} in flight. Try again shortly.`);
}
