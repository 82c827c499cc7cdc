import type { Client, StreamedChange, ThreadlineError } from "@threadline/client";
import { mayPass } from "../failures.ts";
import { PresenceFeed } from "../presence/presence-feed.ts";
import { onAbort, Store } from "../store.ts";
import { EVERY_RESOURCE, type Interest, Live } from "./live.ts";
import type { Platform } from "./platform.ts";
import { RetryTimer } from "./retry-timer.ts";
import { TokenKeeper, type TokenSource } from "./token-keeper.ts";
import { claimsOf, type Me, SignedOut, type TokenOptions } from "./tokens.ts";

/** With "off", the user neither sees who is there nor is seen. */
export type PresenceMode = "on" | "off";

export interface SessionState {
  /** It recovers by itself, even after it has ended, once there is a good token of the same user's. */
  status: "connecting" | "online" | "offline" | "ended";
  me?: Me | undefined;
  /** Why it has ended, or what the server has refused. */
  error?: ThreadlineError | undefined;
  presence?: PresenceMode | undefined;
}

export interface Watcher extends Interest {
  onChange?(change: StreamedChange): void;
  /** Changes were missed, or the user's access may have changed. Load afresh. */
  onMissed?(): void;
  /** It is time to try again what has failed. */
  onRetry?(): void;
  /** It is known who the user is. This comes before anything is loaded. */
  onUser?(): void;
  onSignedOut?(error: ThreadlineError): void;
}

/** One user's link to the server: their token, their stream, and when to try again. It never speaks as anybody else. */
export class Connection extends Store<SessionState> {
  readonly url: string;
  readonly platform: Platform;
  readonly presenceFeed: PresenceFeed = new PresenceFeed();
  readonly #watchers = new Set<Watcher>();
  readonly #timer = new RetryTimer(() => this.retry());
  readonly #live = new Live(
    {
      client: () => this.client,
      hasPresence: () => this.hasPresence,
      onChange: (change) => (change.kind === "access.changed" ? this.#announceMissed() : this.#deliver(change)),
      onReset: () => this.#announceMissed(),
      onOnline: () => this.#goOnline(),
      onOffline: (refusal) => this.#goOffline(refusal),
    },
    this.presenceFeed,
  );
  readonly #tokens: TokenKeeper;
  #claims?: string;
  #isStreamRefused = false;

  constructor(options: TokenOptions, platform: Platform) {
    super({ status: "connecting" });
    this.url = options.url;
    this.platform = platform;
    this.#tokens = new TokenKeeper(options, {
      user: () => this.getState().me,
      onAccepted: (token, me) => this.#accept(token, me),
      onFailed: (error) => this.#fail(error),
      onReplaced: () => this.#useNewToken(),
    });
  }

  get client(): Client {
    return this.#tokens.client;
  }

  /** Whether both the host and the server have it on. */
  get hasPresence(): boolean {
    const { me, presence } = this.getState();
    return !!me?.hasPresence && presence !== "off";
  }

  turnPresence(presence: PresenceMode | undefined): void {
    const had = this.hasPresence;
    this.update({ presence });
    if (had !== this.hasPresence) this.#live.reconnect();
  }

  /** A fresh token of the same user's disturbs nothing. */
  configure(source: TokenSource): void {
    this.#tokens.configure(source);
  }

  /** Wait for this before loading anything. After a failure, the next call tries again. */
  async ready(): Promise<Me> {
    if (!this.getState().me) await this.#tokens.prepare();
    return this.getState().me as Me;
  }

  /** An answer that was on its way when the user signed out must not be shown. */
  async whileSignedIn<Result>(load: () => Promise<Result>): Promise<Result> {
    await this.ready();
    const result = await load();
    const { error } = this.getState();
    if (error instanceof SignedOut) throw error;
    return result;
  }

  /** Keeps the session at work until the signal. */
  watch(signal: AbortSignal, watcher: Watcher): void {
    this.observe(signal, watcher);
    onAbort(
      signal,
      this.subscribe(() => {}),
    );
  }

  /** The same, for a part of the session itself. */
  observe(signal: AbortSignal, watcher: Watcher): void {
    this.#watchers.add(watcher);
    if (watcher.onChange) this.#live.add(watcher);
    onAbort(signal, () => {
      this.#watchers.delete(watcher);
      this.#live.delete(watcher);
    });
    if (this.getState().me) watcher.onUser?.();
  }

  retryLater(error: ThreadlineError): void {
    if (mayPass(error) && this.isAtWork) this.#timer.start();
  }

  retry(): void {
    this.#timer.stop();
    const { me, status } = this.getState();
    if (!me || status === "ended") void this.#tokens.prepare().catch(() => {});
    if (this.#isStreamRefused || status === "offline") this.#live.reconnect();
    this.#isStreamRefused = false;
    for (const watcher of [...this.#watchers]) watcher.onRetry?.();
  }

  protected override start(signal: AbortSignal): void {
    const onReturn = (): void => {
      if (this.getState().status === "online") void this.#tokens.checkUser();
      // Their next token would be refused for the same reason, such as its size.
      if (mayPass(this.getState().error ?? { code: "UNAVAILABLE" })) this.retry();
    };
    // The Back button may bring the page back much later, and only a new stream tells of everybody.
    const onClose = (): void => {
      this.presenceFeed.forget();
      if (this.hasPresence) this.#live.reconnect();
    };
    this.platform.watchPage?.(signal, { onReturn, onLeave() {}, onClose });
    this.platform.watchStreamSlot?.(this.url, signal, (pollMs) => this.#live.pollEvery(pollMs));
    onAbort(signal, () => this.#timer.stop());
    this.retry();
  }

  #useNewToken(): void {
    this.#live.reconnect();
    if (!this.isAtWork) return;
    this.#tokens.prepare().then(
      () => this.retry(),
      () => {},
    );
  }

  #accept(token: string, me: Me): void {
    const before = this.getState();
    const claims = JSON.stringify(claimsOf(token));
    const mayHaveMissed = before.me && (claims !== this.#claims || before.error instanceof SignedOut);
    this.#claims = claims;
    this.update({ me, status: "online", error: undefined });
    if (!before.me) {
      this.#live.startFrom(me.changeCursor);
      for (const watcher of [...this.#watchers]) watcher.onUser?.();
    }
    if (mayHaveMissed) for (const watcher of [...this.#watchers]) watcher.onMissed?.();
    if (before.error) this.retry();
  }

  #fail(error: ThreadlineError): void {
    this.retryLater(error);
    const before = this.getState();
    const hasEnded = error.code === "UNAUTHENTICATED";
    if (before.error instanceof SignedOut && !(error instanceof SignedOut)) return;
    if (hasEnded || before.status !== "ended") this.update({ status: hasEnded ? "ended" : "offline", error });
    if (error instanceof SignedOut) for (const watcher of [...this.#watchers]) watcher.onSignedOut?.(error);
  }

  #goOnline(): void {
    if (this.getState().status !== "offline") return;
    this.update({ status: "online", error: undefined });
    this.retry();
  }

  #goOffline(refusal?: ThreadlineError): void {
    this.#isStreamRefused = refusal !== undefined;
    if (refusal) this.#fail(refusal);
    else if (this.getState().status !== "ended") this.update({ status: "offline" });
  }

  #deliver(change: StreamedChange): void {
    const name = `${change.resourceType}:${change.resourceId}`;
    for (const watcher of [...this.#watchers]) {
      const { resource = name } = watcher;
      // A change of the inbox that names no resource may concern any.
      if (resource === name || resource === EVERY_RESOURCE || !change.resourceId) watcher.onChange?.(change);
    }
  }

  #announceMissed(): void {
    for (const watcher of [...this.#watchers]) watcher.onMissed?.();
    // A sync can make the user a guest while their token stays the same.
    this.client.getCaller().then(
      (me) => this.update({ me }),
      () => {},
    );
  }
}
