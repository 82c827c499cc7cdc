import { type Output, pause } from "@threadline/client";
import { type ResourceRef, resourceName } from "@threadline/domain";
import type { Connection } from "../session/connection.ts";
import { onAbort, Store } from "../store.ts";
import { sameOr } from "../timeline/window.ts";
import { Announcer } from "./announcer.ts";
import { NOBODY, type PresenceState, presenceStateOf } from "./presence-state.ts";

const ASK_EVERY_MS = 10_000;

const stores = new WeakMap<Connection, Map<string, PresenceStore>>();

/** It is no method of the session, so that a page does not load it before its first paint. */
export function presenceOf(session: Connection, { resourceType, resourceId }: ResourceRef): PresenceStore {
  const resource = { resourceType, resourceId };
  const ofSession = stores.get(session) ?? new Map<string, PresenceStore>();
  const store = ofSession.get(resourceName(resource)) ?? new PresenceStore(session, resource);
  stores.set(session, ofSession.set(resourceName(resource), store));
  return store;
}

/** Who is on one resource. The user is among them while it has a subscriber. */
export class PresenceStore extends Store<PresenceState> {
  readonly #connection: Connection;
  readonly #resource: ResourceRef;
  readonly #announcer: Announcer;
  #asking?: AbortController;

  constructor(connection: Connection, resource: ResourceRef) {
    super(NOBODY);
    this.#connection = connection;
    this.#resource = resource;
    this.#announcer = new Announcer(connection, resource);
  }

  /** Call it for each keystroke. It ends by itself after a pause. */
  readonly type = (threadId?: string): void => this.#announcer.type(threadId);

  readonly stopTyping = (): void => this.#announcer.stopTyping();

  protected override start(signal: AbortSignal): void {
    const connection = this.#connection;
    connection.watch(signal, { resource: resourceName(this.#resource), presence: true, onChange() {} });
    for (const store of [connection, connection.presenceFeed]) {
      onAbort(
        signal,
        store.subscribe(() => this.#follow()),
      );
    }
    onAbort(signal, () => {
      this.#announcer.setViewing(false);
      this.#stopAsking();
      this.#show(undefined);
    });
    this.#announcer.setViewing(true);
    this.#follow();
  }

  #follow(): void {
    const { hasPresence, presenceFeed } = this.#connection;
    const { heard, named } = presenceFeed.getState();
    const name = resourceName(this.#resource);
    const isShown = hasPresence && this.#connection.getState().status !== "ended";
    if (isShown && named && !named.includes(name)) {
      if (!this.#asking) void this.#keepAsking();
      return;
    }
    this.#stopAsking();
    this.#show(isShown ? heard.get(name) : undefined);
  }

  /** A stream that follows too many resources to name them tells of none. */
  async #keepAsking(): Promise<void> {
    this.#asking = new AbortController();
    const { signal } = this.#asking;
    do {
      const answer = this.#connection.client.getPresence(this.#resource, { retries: 0, signal });
      const found = await answer.catch(() => undefined);
      if (!signal.aborted) this.#show(found);
      await pause(ASK_EVERY_MS, signal);
    } while (!signal.aborted);
  }

  #stopAsking(): void {
    this.#asking?.abort();
    this.#asking = undefined;
  }

  #show(found: Output<"getPresence"> | undefined): void {
    const next = found ? presenceStateOf(found, this.#connection.getState().me?.subject) : NOBODY;
    this.update(sameOr(this.getState(), next));
  }
}
