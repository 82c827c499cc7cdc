import type { HintListener, HintTopic } from "@threadline/application";

/** Says that a workspace's log or presence has probably changed. It only saves waiting: polling is the truth. */
export class ChangeHints {
  readonly #listeners = new Set<HintListener>();

  /** Returns the function that stops listening. */
  listen(listener: HintListener): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  send(workspace: string, topic: HintTopic): void {
    for (const listener of this.#listeners) listener(workspace, topic);
  }

  /** Hints once the write has committed. */
  async after<Result>(workspace: string, write: Promise<Result>): Promise<Result> {
    const result = await write;
    this.send(workspace, "log");
    return result;
  }
}
