import type { Output, StreamEvent } from "@threadline/client";
import { resourceName } from "@threadline/domain";
import { Store } from "../store.ts";

// A stream that stays open does not say when it has told of every resource. In a crowd, that takes three seconds.
const CATCH_UP_MS = 4_000;

export interface FeedState {
  /** By the resource's name. */
  heard: ReadonlyMap<string, Output<"getPresence">>;
  /** The resources that the stream names. It tells of no others. */
  named?: string[] | undefined;
}

/** What the stream last said of who is where. It is kept for views that load later, so that they need not ask. */
export class PresenceFeed extends Store<FeedState> {
  /** What an earlier stream said is shown until the new one has had time to repeat it, so that nothing flickers. */
  #unconfirmed = new Set<string>();
  #timer?: ReturnType<typeof setTimeout>;

  constructor() {
    super({ heard: new Map() });
  }

  hear(event: StreamEvent, named: string[]): void {
    const { heard } = this.getState();
    if (event.type === "presence") {
      const name = resourceName(event.presence);
      this.#unconfirmed.delete(name);
      this.update({ heard: new Map(heard).set(name, event.presence) });
    }
    if (event.type === "ready") {
      this.#unconfirmed = new Set(heard.keys());
      clearTimeout(this.#timer);
      if (heard.size > 0) this.#timer = setTimeout(() => this.drop(this.#unconfirmed), CATCH_UP_MS);
      this.update({ named });
    }
    if (event.type === "end") this.drop(this.#unconfirmed);
    if (event.type === "disconnected") this.forget();
  }

  /** For when nothing keeps it current. */
  forget(): void {
    this.update({ heard: new Map(), named: undefined });
  }

  drop(names: Set<string>): void {
    this.update({ heard: new Map([...this.getState().heard].filter(([name]) => !names.has(name))) });
  }

  protected override start(): void {}
}
