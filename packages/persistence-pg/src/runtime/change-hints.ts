export type HintListener = (workspace: string) => void;

/** Says that a workspace's log has probably moved. It only saves waiting: polling is the truth. */
export class ChangeHints {
  readonly #listeners = new Set<HintListener>();

  /** Returns the function that stops listening. */
  listen(listener: HintListener): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** Hints once the write has committed. */
  async after<Result>(workspace: string, write: Promise<Result>): Promise<Result> {
    const result = await write;
    for (const listener of this.#listeners) listener(workspace);
    return result;
  }
}
