import { once } from "node:events";
import type { Writable } from "node:stream";
import {
  type ChangeContent,
  type ChangeLog,
  type Inclusion,
  inclusionOf,
  readWithoutGap,
} from "@threadline/application";
import {
  type Caller,
  type Change,
  LOG_START,
  type LogPosition,
  type ResourceScope,
  type Viewer,
} from "@threadline/domain";
import type { WorkspaceTurns } from "../workspace-turns.ts";
import type { ContentLoader } from "./content-loader.ts";
import { changeFrame, controlFrame } from "./frames.ts";
import { type AdmitReader, StreamFilter } from "./stream-filter.ts";
import { type Listener, PAGE, type WorkspaceTail } from "./workspace-tail.ts";

const MAX_BUFFERED_BYTES = 256 * 1024;
const STALL_MS = 10_000;
const MAX_WAITING = 1_000;
// Comments are far larger than changes, so fewer are loaded at a time.
const PAGE_WITH_CONTENT = 100;

export interface StreamRequest {
  caller: Caller;
  /** Absent means all that the caller may see. */
  chosen?: ResourceScope;
  /** Absent means from now. */
  after?: LogPosition;
  include?: (Inclusion | "presence")[];
  /** Absent means that it stays open. */
  until?: "now";
  /** Writes what else must come before `end`. */
  beforeEnd?(): Promise<void>;
}

/** What all of a server's streams share. */
export interface StreamSources {
  log: ChangeLog;
  admit: AdmitReader;
  content: ContentLoader;
  replays: WorkspaceTurns;
}

/**
 * One open stream. It is fed by its workspace's tail while it keeps up. When it starts behind or falls behind it
 * reads the log by itself, at its reader's pace, so that nothing queues in memory.
 */
export class ChangeStream implements Listener {
  readonly caller: Caller;
  readonly subject: string;
  readonly resources?: ReadonlySet<string>;
  readonly #request: StreamRequest;
  readonly #sources: StreamSources;
  readonly #tail: WorkspaceTail;
  readonly #out: Writable;
  /** Live changes that wait for content, or behind one that does. */
  readonly #waiting: Change[] = [];
  readonly #filter: StreamFilter;
  #position = LOG_START;
  #isLive = false;

  constructor(request: StreamRequest, viewer: Viewer, sources: StreamSources, tail: WorkspaceTail, out: Writable) {
    this.caller = request.caller;
    this.#filter = new StreamFilter(request.caller, viewer, request.chosen, sources.admit);
    this.subject = request.caller.subject;
    this.resources = request.chosen?.prefixes.length === 0 ? request.chosen.names : undefined;
    this.#request = request;
    this.#sources = sources;
    this.#tail = tail;
    this.#out = out;
  }

  start(event: "ready" | "reset", position: LogPosition): void {
    this.#position = position;
    this.#write(controlFrame(event, position));
    this.#catchUp();
  }

  offer(change: Change): void {
    this.#filter.note(change);
    if (!this.#isLive || change.seq <= this.#position.seq) return;
    // Before any later change goes out. The hub's own check of each caller comes only once a second.
    if (change.member === this.subject && (change.kind === "member.deactivated" || change.kind === "member.erased"))
      this.close();
    else if (this.#filter.mayShow(change)) this.#sendLive(change);
  }

  /** The client comes back with its cursor, and is told then if it must reset. */
  lose(): void {
    this.#out.destroy();
  }

  heartbeat(): void {
    if (this.#isLive) this.#write(controlFrame("heartbeat", this.#reached()));
  }

  closeIfExpired(now: number): void {
    if (now < (this.#request.caller.expiresAt ?? Number.POSITIVE_INFINITY)) return;
    this.#write(controlFrame("expired", this.#reached()));
    this.close();
  }

  close(): void {
    this.#isLive = false;
    if (this.#out.writableNeedDrain) this.#out.destroy();
    else this.#out.end();
  }

  #reached(): LogPosition {
    const isLevel = this.#isLive && this.#waiting.length === 0;
    return isLevel && this.#tail.position.seq > this.#position.seq ? this.#tail.position : this.#position;
  }

  #sendLive(change: Change): void {
    this.#position = this.#reached();
    if (this.#waiting.length === 0 && !this.#hasContent(change) && !this.#filter.needsCheck) {
      if (!this.#writeChanges([change], new Set([change]))) this.#catchUp();
      return;
    }
    this.#waiting.push(change);
    if (this.#waiting.length === 1) this.#sendWaiting().catch(() => this.lose());
    if (this.#waiting.length === MAX_WAITING) this.#isLive = false;
  }

  async #sendWaiting(): Promise<void> {
    while (this.#isLive && this.#waiting.length > 0) {
      const changes = this.#waiting.slice(0, PAGE_WITH_CONTENT);
      if (await this.#send(changes)) this.#waiting.splice(0, changes.length);
      else this.#isLive = false;
    }
    if (!this.#isLive) this.#catchUp();
  }

  #catchUp(): void {
    this.#isLive = false;
    this.#waiting.length = 0;
    this.#readUpToTail().catch(() => this.lose());
  }

  async #readUpToTail(): Promise<void> {
    while (this.#isOpen()) {
      if (this.#out.writableNeedDrain) await this.#drained();
      // No wait comes between this check and going live, so no change can slip by.
      if (this.#position.seq >= this.#tail.position.seq) {
        this.#isLive = !this.#request.until;
        if (this.#request.until) await this.#end();
        return;
      }
      await this.#sources.replays.take(this.caller.workspace, () => this.#replayPage());
    }
  }

  async #end(): Promise<void> {
    await this.#request.beforeEnd?.();
    if (this.#isOpen()) this.#out.end(controlFrame("end", this.#position));
  }

  async #replayPage(): Promise<void> {
    if (!this.#isOpen()) return;
    const head = this.#tail.position;
    const limit = this.#request.include?.includes("comment") ? PAGE_WITH_CONTENT : PAGE;
    const page = { from: this.#position, head, limit };
    const changes = await readWithoutGap(this.#sources.log, this.caller.workspace, page);
    if (changes) {
      await this.#send(changes);
    } else {
      this.#position = head;
      this.#filter.isStale = true;
      this.#write(controlFrame("reset", head));
    }
  }

  async #drained(): Promise<void> {
    const stall = setTimeout(() => this.lose(), STALL_MS).unref();
    await once(this.#out, "drain");
    clearTimeout(stall);
  }

  /** False if the reader has fallen behind, and so may not have got all of them. */
  async #send(changes: Change[]): Promise<boolean> {
    // A replay can be ahead of the tail.
    for (const change of changes) this.#filter.note(change);
    const candidates = changes.filter((change) => this.#filter.mayShow(change));
    const wanted = new Set(candidates.filter((change) => this.#hasContent(change)));
    if (candidates.length === 0 || (wanted.size === 0 && !this.#filter.needsCheck)) {
      return this.#writeChanges(changes, new Set(candidates));
    }
    if (wanted.size > 0 && this.#filter.isStale) await this.#filter.check([]);
    const { viewer } = this.#filter;
    const contentOf = wanted.size > 0 ? await this.#sources.content.load({ viewer, changes: [...wanted] }) : undefined;
    // After the load, because the content may have been written since the reader lost their access.
    const visible = await this.#filter.check(candidates);
    this.closeIfExpired(Date.now());
    // Left to itself, Node would send nothing until every other reader of this load had been served.
    this.#out.cork();
    const hasRoom = this.#writeChanges(changes, new Set(visible), (change) =>
      wanted.has(change) ? contentOf?.(viewer, change) : undefined,
    );
    this.#out.uncork();
    return hasRoom;
  }

  /** Stops when the buffer is full. The rest is loaded afresh later, so that no text is kept past its deletion. */
  #writeChanges(
    changes: Change[],
    shown: Set<Change>,
    contentOf?: (change: Change) => ChangeContent | undefined,
  ): boolean {
    const room = MAX_BUFFERED_BYTES - this.#out.writableLength;
    let text = "";
    for (const change of changes) {
      this.#position = change;
      if (shown.has(change)) text += changeFrame(this.#filter.viewer, change, contentOf?.(change));
      if (text.length > room) break;
    }
    if (text) this.#write(text);
    return text.length <= room;
  }

  #isOpen(): boolean {
    return this.#out.writable && !this.#out.writableEnded && !this.#out.destroyed;
  }

  #hasContent(change: Change): boolean {
    const inclusion = inclusionOf(change, this.subject);
    return inclusion !== undefined && this.#request.include?.includes(inclusion) === true;
  }

  #write(frame: string): void {
    if (!this.#out.writableEnded) this.#out.write(frame);
  }
}
