import { type Client, type FollowOptions, pause, type StreamedChange, type ThreadlineError } from "@threadline/client";
import type { PresenceFeed } from "../presence/presence-feed.ts";

// Past these, naming each resource would make the URL too long, so whole types are followed instead.
const MAX_NAMES = 200;
const MAX_NAMES_LENGTH = 3_000;

export const EVERY_RESOURCE = "*";

type Inclusion = NonNullable<FollowOptions["include"]>[number];

export interface Interest {
  /** As `type:id`, or EVERY_RESOURCE. Absent means only what is the user's own, such as notifications. */
  resource?: string;
  include?: Inclusion;
  /** Whether it wants to hear who is there. */
  presence?: boolean;
}

export interface StreamEvents {
  client(): Client;
  hasPresence(): boolean;
  onChange(change: StreamedChange): void;
  onReset(): void;
  onOnline(): void;
  /** With a refusal, it has stopped trying. */
  onOffline(refusal?: ThreadlineError): void;
}

/** The one stream of a session. What is loaded after its interest is added misses no change. */
export class Live {
  readonly #events: StreamEvents;
  readonly #presence: PresenceFeed;
  readonly #interests = new Set<Interest>();
  #followed: Interest[] = [];
  #cursor?: string;
  #pollMs = 0;
  #connection?: AbortController;

  constructor(events: StreamEvents, presence: PresenceFeed) {
    this.#presence = presence;
    this.#events = events;
  }

  startFrom(cursor: string): void {
    this.#cursor = cursor;
    this.reconnect();
  }

  add(interest: Interest): void {
    this.#interests.add(interest);
    const isFollowed = (field: keyof Interest): boolean =>
      !interest[field] || this.#followed.some((each) => each[field] === interest[field]);
    const lacksPresence = this.#events.hasPresence() && !isFollowed("presence");
    if (!this.#connection || !isFollowed("resource") || !isFollowed("include") || lacksPresence) this.reconnect();
  }

  delete(interest: Interest): void {
    this.#interests.delete(interest);
    if (this.#interests.size === 0) this.reconnect();
  }

  /** Zero keeps the stream open. */
  pollEvery(pollMs: number): void {
    if (pollMs === this.#pollMs) return;
    this.#pollMs = pollMs;
    this.reconnect();
  }

  /** Hangs up at once, so that the cursor cannot pass a change to a resource that is not yet followed. */
  reconnect(): void {
    this.#connection?.abort();
    this.#followed = [];
    this.#connection = this.#cursor && this.#interests.size > 0 ? new AbortController() : undefined;
    if (this.#connection) void this.#follow(this.#connection.signal);
    else this.#presence.forget();
  }

  async #follow(signal: AbortSignal): Promise<void> {
    // Views that appear together share one connection.
    await pause(0, signal);
    if (signal.aborted) return;
    this.#followed = [...this.#interests];
    const include = [...new Set(this.#followed.flatMap((each) => each.include ?? []))];
    const resources = patternsOf([...new Set(this.#followed.flatMap((each) => each.resource ?? []))]);
    const events = this.#events;
    if (events.hasPresence() && this.#followed.some((each) => each.presence)) include.push("presence");
    try {
      while (!signal.aborted) {
        const until = this.#pollMs > 0 ? "now" : undefined;
        for await (const event of events.client().follow({ resources, include, until, after: this.#cursor, signal })) {
          if (signal.aborted) return;
          this.#cursor = event.cursor;
          this.#presence.hear(event, resources ?? []);
          if (event.type === "disconnected") events.onOffline();
          else events.onOnline();
          if (event.type === "change") events.onChange(event.change);
          if (event.type === "reset") events.onReset();
        }
        await pause(this.#pollMs, signal);
      }
    } catch (error) {
      if (signal.aborted) return;
      this.#presence.forget();
      events.onOffline(error as ThreadlineError);
    }
  }
}

function patternsOf(names: string[]): string[] | undefined {
  if (names.includes(EVERY_RESOURCE)) return undefined;
  const fits = names.length <= MAX_NAMES && encodeURIComponent(names.join()).length < MAX_NAMES_LENGTH;
  return fits ? names : [...new Set(names.map((name) => `${name.split(":")[0]}:*`))];
}
