import { once } from "node:events";
import type { Writable } from "node:stream";
import { type ChangeLog, readWithoutGap } from "@threadline/application";
import {
  type Caller,
  type Change,
  ChangePolicy,
  LOG_START,
  type LogPosition,
  ResourceAccessPolicy,
  type ResourceRef,
  type ResourceScope,
  type Viewer,
} from "@threadline/domain";
import { changeFrame, controlFrame } from "./frames.ts";
import { type Listener, PAGE, type WorkspaceTail } from "./workspace-tail.ts";

const MAX_BUFFERED_BYTES = 256 * 1024;
const STALL_MS = 10_000;

export interface StreamRequest {
  caller: Caller;
  /** Absent means all that the caller may see. */
  chosen?: ResourceScope;
  /** Absent means from now. */
  after?: LogPosition;
}

/**
 * One open stream. It is fed by its workspace's tail while it keeps up. When it starts behind or falls behind it
 * reads the log by itself, at its reader's pace, so that nothing queues in memory.
 */
export class ChangeStream implements Listener {
  readonly caller: Caller;
  readonly subject: string;
  /** The hub renews this every second. */
  viewer: Viewer;
  readonly resources?: ReadonlySet<string>;
  readonly #request: StreamRequest;
  readonly #log: ChangeLog;
  readonly #tail: WorkspaceTail;
  readonly #out: Writable;
  #position = LOG_START;
  #isLive = false;

  constructor(request: StreamRequest, viewer: Viewer, log: ChangeLog, tail: WorkspaceTail, out: Writable) {
    this.caller = request.caller;
    this.viewer = viewer;
    this.subject = request.caller.subject;
    this.resources = request.chosen?.prefixes.length === 0 ? request.chosen.names : undefined;
    this.#request = request;
    this.#log = log;
    this.#tail = tail;
    this.#out = out;
  }

  start(event: "ready" | "reset", position: LogPosition): void {
    this.#position = position;
    this.#write(controlFrame(event, position));
    this.#catchUp();
  }

  offer(change: Change): void {
    if (!this.#isLive || change.seq <= this.#position.seq) return;
    // Before any later change goes out. The hub's own check of each caller comes only once a second.
    if (change.member === this.subject && (change.kind === "member.deactivated" || change.kind === "member.erased"))
      this.close();
    else this.#send(change);
    if (this.#out.writableLength > MAX_BUFFERED_BYTES) this.#catchUp();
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
    return this.#isLive && this.#tail.position.seq > this.#position.seq ? this.#tail.position : this.#position;
  }

  #catchUp(): void {
    this.#isLive = false;
    this.#readUpToTail().catch(() => this.lose());
  }

  async #readUpToTail(): Promise<void> {
    while (this.#out.writable && !this.#out.destroyed) {
      if (this.#out.writableNeedDrain) await this.#drained();
      const head = this.#tail.position;
      // No wait comes between this check and going live, so no change can slip by.
      if (this.#position.seq >= head.seq) {
        this.#isLive = true;
        return;
      }
      const changes = await readWithoutGap(this.#log, this.#request.caller.workspace, {
        from: this.#position,
        head,
        limit: PAGE,
      });
      if (changes) {
        for (const change of changes) this.#send(change);
      } else {
        this.#position = head;
        this.#write(controlFrame("reset", head));
      }
    }
  }

  async #drained(): Promise<void> {
    const stall = setTimeout(() => this.lose(), STALL_MS).unref();
    await once(this.#out, "drain");
    clearTimeout(stall);
  }

  #send(change: Change): void {
    this.#position = change;
    if (this.#isChosen(change) && ChangePolicy.canSee(this.viewer, change)) this.#write(changeFrame(change));
  }

  #isChosen(change: Change): boolean {
    const { chosen } = this.#request;
    if (!chosen) return true;
    if (change.recipient !== undefined) return change.recipient === this.subject;
    return change.resourceId !== undefined && ResourceAccessPolicy.canSee({ scope: chosen }, change as ResourceRef);
  }

  #write(frame: string): void {
    if (!this.#out.writableEnded) this.#out.write(frame);
  }
}
