import { type Context, EVICTIONS, type Eviction, Poller, resourceKeyOf, slicesOf } from "@threadline/application";
import type { Change } from "@threadline/domain";
import type { Listener } from "../streams/workspace-tail.ts";
import type { PresenceReader } from "./presence-reader.ts";
import { Room } from "./room.ts";

const ROOMS_AT_ONCE = 20;
const MIN_GAP_MS = 100;
const MAX_GAP_MS = 3_000;
const IDLE_MS = 3_600_000;

const OF_ACCESS: Eviction[] = ["grants", "people", "settings", "everything"];

/** Keeps the rooms of one workspace up to date. It hears the log too, for changes of names and access. */
export class WorkspacePresence implements Listener {
  readonly subject = "";
  readonly #context: Context;
  readonly #workspace: string;
  readonly #onError: (error: unknown) => void;
  readonly #rooms = new Map<string, Room>();
  /** The rooms where somebody is or lately was. The rest cost nothing. */
  readonly #occupied = new Map<string, Room>();
  readonly #poller: Poller;
  #gapMs = MIN_GAP_MS;
  #isRefreshing = false;
  #isWantedAgain = false;

  constructor(context: Context, workspace: string, onError: (error: unknown) => void) {
    this.#context = context;
    this.#workspace = workspace;
    this.#onError = onError;
    this.#poller = new Poller(IDLE_MS, onError, () => this.#refresh());
  }

  get isIdle(): boolean {
    return this.#rooms.size === 0;
  }

  /** Returns the function that takes the reader out again. */
  add(reader: PresenceReader): () => void {
    const joined = reader.resources.map((resource) => {
      const key = resourceKeyOf(resource);
      const room = this.#rooms.get(key) ?? new Room(this.#context, this.#workspace, resource);
      this.#rooms.set(key, room);
      room.readers.set(reader, undefined);
      room.isDue = true;
      return { key, room };
    });
    this.refreshSoon();
    return () => {
      for (const { key, room } of joined) {
        room.readers.delete(reader);
        if (room.readers.size > 0) continue;
        this.#rooms.delete(key);
        this.#occupied.delete(key);
      }
    };
  }

  refreshSoon(): void {
    // The gap is known only once the refresh in hand has ended.
    if (this.#isRefreshing) this.#isWantedAgain = true;
    else this.#poller.runSoon(this.#gapMs);
  }

  offer({ kind, member }: Change): void {
    const evictions = EVICTIONS[kind] ?? ["everything"];
    if (evictions.some((eviction) => OF_ACCESS.includes(eviction))) this.lose();
    else if (evictions.includes("member")) this.#readAgain((room) => room.mayHold(member as string));
  }

  lose(): void {
    this.#readAgain(() => true);
  }

  stop(): Promise<void> {
    return this.#poller.stop();
  }

  #readAgain(isConcerned: (room: Room) => boolean): void {
    for (const room of this.#occupied.values()) {
      if (!isConcerned(room)) continue;
      room.isDue = true;
      this.refreshSoon();
    }
  }

  async #refresh(): Promise<void> {
    this.#isRefreshing = true;
    try {
      // A crowd gets fewer frames, so the work in a second stays about the same however many there are.
      this.#gapMs = Math.min(MIN_GAP_MS + (await this.#refreshRooms()), MAX_GAP_MS);
    } finally {
      this.#isRefreshing = false;
      if (this.#isWantedAgain) this.refreshSoon();
      this.#isWantedAgain = false;
    }
  }

  async #refreshRooms(): Promise<number> {
    const digests = await this.#context.stores.presence.digests(this.#workspace);
    const keys = Object.keys(digests);
    for (const key of keys) {
      const room = this.#rooms.get(key);
      if (room) this.#occupied.set(key, room);
    }
    const due: Room[] = [];
    for (const [key, room] of this.#occupied) {
      const digest = digests[key] ?? 0;
      if (room.isDue || room.digest !== digest) due.push(room);
      else if (digest === 0 && !room.hasOutdatedReader) this.#occupied.delete(key);
    }
    let work = keys.length / 10;
    for await (const slice of slicesOf(due, ROOMS_AT_ONCE)) {
      for (const done of await Promise.all(slice.map((room) => this.#refreshRoom(room)))) work += done;
    }
    return work;
  }

  /** It never rejects, because all must end before the next refresh begins. An older state could follow a newer. */
  #refreshRoom(room: Room): Promise<number> {
    return room.refresh().catch((error: unknown) => {
      room.isDue = true;
      this.#onError(error);
      return 0;
    });
  }
}
