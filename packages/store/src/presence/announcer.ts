import { newIdempotencyKey, pause, type ThreadlineError } from "@threadline/client";
import { type ResourceRef, resourceName } from "@threadline/domain";
import { mayPass } from "../failures.ts";
import type { Connection } from "../session/connection.ts";
import { onAbort } from "../store.ts";

const PACE = {
  viewing: { ttl: 75, renewMs: 45_000 },
  typing: { ttl: 12, renewMs: 5_000 },
};
const TYPING_PAUSE_MS = 4_000;
// However fast a box is filled and emptied, requests are this far apart.
const GAP_MS = 500;

interface Activity {
  state: keyof typeof PACE;
  threadId?: string | undefined;
}

/** Tells the server what one tab's user does on one resource. What fails is left until the next renewal. */
export class Announcer {
  readonly #connection: Connection;
  readonly #tab: ResourceRef & { tabId: string };
  #isViewing = false;
  #typing?: Activity;
  #isClosed = false;
  /** The server has refused this user here, and would do so again until their access changes. */
  #isRefused = false;
  #told?: { activity: Activity; renewAt: number };
  #sending?: AbortController;
  #work?: AbortController;
  #renewal?: ReturnType<typeof setTimeout>;
  #typingPause?: ReturnType<typeof setTimeout>;

  constructor(connection: Connection, resource: ResourceRef) {
    this.#connection = connection;
    this.#tab = { ...resource, tabId: newIdempotencyKey() };
  }

  setViewing(isViewing: boolean): void {
    this.#isViewing = isViewing;
    this.#isRefused = false;
    if (isViewing) this.#sync();
    // A view that takes another's place subscribes a moment later.
    else setTimeout(() => this.#isViewing || this.stopTyping());
  }

  type(threadId: string | undefined): void {
    this.#typing = { state: "typing", threadId };
    clearTimeout(this.#typingPause);
    this.#typingPause = setTimeout(() => this.stopTyping(), TYPING_PAUSE_MS);
    this.#sync();
  }

  stopTyping(): void {
    this.#typing = undefined;
    clearTimeout(this.#typingPause);
    this.#sync();
  }

  get #wanted(): Activity | undefined {
    if (this.#isClosed || this.#isRefused || !this.#connection.hasPresence) return undefined;
    return this.#typing ?? (this.#isViewing ? { state: "viewing" } : undefined);
  }

  /** One request at a time, so that they cannot overtake each other. */
  #sync(): void {
    this.#watchWhileNeeded();
    if (this.#sending) return;
    const wanted = this.#wanted;
    const { activity, renewAt = Infinity } = this.#told ?? {};
    const isTold = wanted?.state === activity?.state && wanted?.threadId === activity?.threadId;
    clearTimeout(this.#renewal);
    if (!isTold || Date.now() >= renewAt) void this.#send(wanted);
    // Chrome holds a hidden tab's timer for up to a minute only if other timers began it. This one follows an answer.
    else if (wanted) this.#renewal = setTimeout(() => this.#sync(), renewAt - Date.now());
  }

  async #send(activity: Activity | undefined): Promise<void> {
    const sending = new AbortController();
    this.#sending = sending;
    this.#told = activity && { activity, renewAt: Date.now() + PACE[activity.state].renewMs };
    await Promise.all([this.#request(activity, sending.signal), pause(GAP_MS, sending.signal)]);
    if (sending.signal.aborted) return;
    this.#sending = undefined;
    this.#sync();
  }

  async #request(activity: Activity | undefined, signal: AbortSignal): Promise<void> {
    const { client } = this.#connection;
    // Without a good token it cannot be sent, and trying would ask the host for one each time.
    if (this.#connection.getState().status === "ended") return;
    try {
      if (!activity) await client.clearPresence(this.#tab, { retries: 0, keepalive: true });
      else
        await client.setPresence({ ...this.#tab, ...activity, ttl: PACE[activity.state].ttl }, { retries: 0, signal });
    } catch (error) {
      // A thread that has been deleted says nothing about its resource.
      if (activity?.state === "viewing" && !signal.aborted && !mayPass(error as ThreadlineError)) this.#onRefused();
    }
  }

  #onRefused(): void {
    // The user's access has changed again since they asked.
    if (this.#told?.renewAt === 0) return;
    this.#isRefused = true;
    this.#told = undefined;
    // The stream says nothing to a reader who has lost their access.
    this.#connection.presenceFeed.drop(new Set([resourceName(this.#tab)]));
  }

  #watchWhileNeeded(): void {
    if (!this.#isViewing && !this.#typing) {
      this.#work?.abort();
      this.#work = undefined;
    } else if (!this.#work) {
      this.#work = new AbortController();
      this.#watch(this.#work.signal);
    }
  }

  #watch(signal: AbortSignal): void {
    const connection = this.#connection;
    let { status } = connection.getState();
    const onSession = (): void => {
      const wasAway = status !== "online";
      status = connection.getState().status;
      if (wasAway && status === "online") this.#renew();
      else this.#sync();
    };
    const onReturn = (): void => {
      this.#isClosed = false;
      this.#sync();
    };
    const onMissed = (): void => {
      this.#isRefused = false;
      this.#renew();
    };
    this.#isClosed = false;
    onAbort(signal, connection.subscribe(onSession));
    connection.observe(signal, { onMissed });
    connection.platform.watchPage?.(signal, { onReturn, onLeave() {}, onClose: () => this.#close() });
  }

  #renew(): void {
    if (this.#told) this.#told.renewAt = 0;
    this.#sync();
  }

  /** A page that is closing cannot wait for an answer. */
  #close(): void {
    this.#isClosed = true;
    this.#sending?.abort();
    this.#sending = undefined;
    this.stopTyping();
  }
}
