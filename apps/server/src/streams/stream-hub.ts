import type { Writable } from "node:stream";
import { type ChangeLog, groupBy, readWithoutGap, type Stores, type WorkspaceStore } from "@threadline/application";
import { resourceNamed, ThreadlineError, unavailable } from "@threadline/domain";
import type { PresenceHub } from "../presence/presence-hub.ts";
import { WorkspaceTurns } from "../workspace-turns.ts";
import { ChangeStream, type StreamRequest, type StreamSources } from "./change-stream.ts";
import { ContentLoader, type LoadContent } from "./content-loader.ts";
import type { AdmitReader } from "./stream-filter.ts";
import { WorkspaceTail } from "./workspace-tail.ts";

const TICK_MS = 1_000;
const TICKS_PER_HEARTBEAT = 15;
const MAX_STREAMS = 20_000;
const MAX_STREAMS_PER_SUBJECT = 100;

/** This server's open streams. A workspace that nobody is watching has no tail, and costs nothing. */
export class StreamHub {
  readonly #log: ChangeLog;
  readonly #workspaces: WorkspaceStore;
  readonly #admit: AdmitReader;
  readonly #sources: StreamSources;
  readonly #onError: (error: unknown) => void;
  readonly #presence?: PresenceHub;
  readonly #tails = new Map<string, WorkspaceTail>();
  readonly #streams = new Set<ChangeStream>();
  /** The `statusVersion` at which each stream's reader was last let in. */
  readonly #admittedAt = new WeakMap<ChangeStream, number>();
  readonly #perSubject = new Map<string, number>();
  readonly #timer = setInterval(() => this.#tick(), TICK_MS).unref();
  #ticks = 0;
  #isPolling = false;
  #isStopped = false;

  constructor(
    { changes: log, workspaces }: Pick<Stores, "changes" | "workspaces">,
    admit: AdmitReader,
    loadContent: LoadContent,
    onError: (error: unknown) => void,
    presence?: PresenceHub,
  ) {
    this.#presence = presence;
    this.#log = log;
    this.#workspaces = workspaces;
    this.#admit = admit;
    this.#sources = { log, admit, content: new ContentLoader(loadContent), replays: new WorkspaceTurns() };
    this.#onError = onError;
  }

  get size(): number {
    return this.#streams.size;
  }

  /** `begin` starts the response. It is not called if the stream is refused. */
  async open(request: StreamRequest, begin: () => Writable): Promise<void> {
    const { workspace, subject } = request.caller;
    const head = await this.#log.head(workspace);
    // After the head, so that any change of access that this misses is one that the stream will meet.
    const { viewer } = await this.#admit(request.caller, []);
    const { after = head } = request;
    const canResume = (await readWithoutGap(this.#log, workspace, { from: after, head, limit: 1 })) !== undefined;
    const person = `${workspace}\0${subject}`;
    this.#assertRoom(person);
    const out = begin();
    if (out.destroyed) return;

    const tail = this.#tails.get(workspace) ?? new WorkspaceTail(this.#log, workspace, head);
    const names = request.include?.includes("presence") ? [...(request.chosen?.names ?? [])] : [];
    const reader = { caller: request.caller, resources: names.map(resourceNamed), out };
    const presence = names.length > 0 ? this.#presence : undefined;
    const beforeEnd = presence && (() => presence.sendOnce(reader));
    const stream = new ChangeStream({ ...request, beforeEnd }, viewer, this.#sources, tail, out);
    const isNewTail = tail.isIdle;
    this.#tails.set(workspace, tail);
    this.#streams.add(stream);
    this.#count(person, 1);
    tail.add(stream);
    const leave = request.until ? undefined : presence?.follow(reader, tail);
    out.once("close", () => {
      leave?.();
      this.#streams.delete(stream);
      this.#count(person, -1);
      tail.remove(stream);
      if (tail.isIdle) this.#tails.delete(workspace);
    });
    if (canResume) stream.start("ready", after);
    else stream.start("reset", head);
    // A hint that came while the head was being read found no tail.
    if (isNewTail) this.hint(workspace);
  }

  hint(workspace: string): void {
    this.#tails.get(workspace)?.advance().catch(this.#onError);
  }

  stop(): void {
    this.#isStopped = true;
    clearInterval(this.#timer);
    for (const stream of this.#streams) stream.close();
  }

  #assertRoom(person: string): void {
    if (this.#isStopped || this.#streams.size >= MAX_STREAMS)
      throw unavailable("This server is taking no more streams.");
    if ((this.#perSubject.get(person) ?? 0) >= MAX_STREAMS_PER_SUBJECT) {
      const message = `One user may have ${MAX_STREAMS_PER_SUBJECT} streams open. One stream can carry many resources.`;
      throw new ThreadlineError("RATE_LIMITED", message, { retryAfterSeconds: 30 });
    }
  }

  #count(person: string, step: number): void {
    const count = (this.#perSubject.get(person) ?? 0) + step;
    if (count > 0) this.#perSubject.set(person, count);
    else this.#perSubject.delete(person);
  }

  #tick(): void {
    const now = Date.now();
    // Each tick takes its share of the heartbeats, so that thousands never fall due together.
    let turn = this.#ticks++;
    for (const stream of this.#streams) {
      stream.closeIfExpired(now);
      if (turn++ % TICKS_PER_HEARTBEAT === 0) stream.heartbeat();
    }
    this.#presence?.poll();
    if (this.#isPolling) return;
    this.#isPolling = true;
    const byWorkspace = groupBy([...this.#streams], ({ caller }) => caller.workspace);
    Promise.all([...byWorkspace].map(([workspace, streams]) => this.#poll(workspace, streams)))
      .catch(this.#onError)
      .finally(() => {
        this.#isPolling = false;
      });
  }

  /** Readers are looked at again only after some member's status has changed, so an idle stream costs nothing. */
  async #poll(workspace: string, streams: ChangeStream[]): Promise<void> {
    const tail = this.#tails.get(workspace) as WorkspaceTail;
    const from = tail.position;
    const { head, isDeleted, statusVersion } = await this.#workspaces.view(workspace);
    const readmitted = streams
      .filter((stream) => isDeleted || this.#admittedAt.get(stream) !== statusVersion)
      .map((stream) =>
        this.#admit(stream.caller, []).then(
          () => this.#admittedAt.set(stream, statusVersion),
          (error: ThreadlineError) => error.code === "UNAVAILABLE" || stream.close(),
        ),
      );
    await Promise.all([tail.catchUp(from, head), ...readmitted]);
  }
}
