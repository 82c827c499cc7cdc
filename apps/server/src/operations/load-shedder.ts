import { unavailable } from "@threadline/domain";

const MAX_IN_HAND = 4_000;
// Less than all, so that one busy workspace cannot shut the others out.
const MAX_IN_HAND_PER_WORKSPACE = 1_000;

/** Past a limit, a quick refusal is kinder than a growing queue. Each `enter`, refused or not, needs a `leave`. */
export class LoadShedder {
  readonly #perWorkspace = new Map<string, number>();
  #total = 0;

  enter(workspace: string): void {
    const own = (this.#perWorkspace.get(workspace) ?? 0) + 1;
    this.#perWorkspace.set(workspace, own);
    if (++this.#total > MAX_IN_HAND || own > MAX_IN_HAND_PER_WORKSPACE) {
      throw unavailable("The server has too many requests in hand. Try again shortly.");
    }
  }

  leave(workspace: string): void {
    const own = (this.#perWorkspace.get(workspace) ?? 1) - 1;
    this.#total -= 1;
    if (own > 0) this.#perWorkspace.set(workspace, own);
    else this.#perWorkspace.delete(workspace);
  }
}
