import type { Comment } from "@threadline/client";
import type { FollowState } from "@threadline/domain";
import type { Services } from "../session/services.ts";
import { Store } from "../store.ts";
import type { Draft } from "../writing/draft.ts";
import { hasReacted } from "./comment-writes.ts";
import type { Discussion } from "./discussion.ts";
import type { TimelineState } from "./timeline-state.ts";
import { type Side, sameOr } from "./window.ts";

/** What can be done in a timeline or a thread. Each action can be passed around without its store. */
export abstract class DiscussionStore<State extends TimelineState> extends Store<State> {
  protected readonly services: Services;
  protected discussion?: Discussion;

  constructor(services: Services, initialState: State) {
    super(initialState);
    this.services = services;
  }

  /** Brings a comment into view, and loads around it if need be. */
  readonly open = (id: string): Promise<void> => this.#loaded.open({ id, reason: "link" });

  readonly showReplies = (threadId: string, side: Side): Promise<void> =>
    this.#loaded.replica.extendThread(threadId, side);

  /** Shows at once, and is sent until the server has it. With `threadId` it is a reply. */
  readonly post = (written: string | Draft, threadId?: string): void => {
    const { resource, place } = this.#loaded;
    const own = this.#loaded.comments().filter(({ author }) => author === this.getState().me?.subject);
    const [after = ""] = own
      .map(({ createdAt }) => createdAt)
      .sort()
      .slice(-1);
    this.services.outbox.add(threadId ? { ...resource, threadId } : place, written, after);
  };

  /** Waits for the draft's uploads. Rejects with CONFLICT if the comment has changed since the draft's version. */
  readonly edit = (comment: Comment, written: string | Draft): Promise<{ version: number; unreachable: string[] }> =>
    this.#loaded.writes.edit(comment, written);

  readonly remove = (comment: Comment): Promise<void> => this.#loaded.writes.delete(comment);

  readonly toggleReaction = (comment: Comment, emoji: string): Promise<void> =>
    this.#loaded.writes.react(comment, emoji, !hasReacted(comment, emoji, this.getState().me?.subject ?? ""));

  readonly setResolved = (comment: Comment, isResolved: boolean): Promise<void> =>
    this.#loaded.writes.resolve(comment, isResolved);

  /** For comments that have been on screen. */
  readonly markSeen = (ids: string[]): void => {
    const seen = new Set(ids);
    this.discussion?.reading.see(this.discussion.comments().filter(({ id }) => seen.has(id)));
  };

  /** Of one thread, or else the whole resource. Undefined takes the choice back. */
  readonly setFollow = async (state: FollowState | undefined, threadId?: string): Promise<void> => {
    const { resource, reading } = this.#loaded;
    const { client } = this.services.connection;
    await (state ? client.setFollow({ ...resource, threadId, state }) : client.clearFollow({ ...resource, threadId }));
    await reading.load();
  };

  /** What holds for a thread now, by choice or by taking part. */
  readonly followOf = async (threadId: string): Promise<FollowState | "none"> =>
    (await this.services.connection.client.listFollows({ ...this.#loaded.resource, threadId })).state ?? "none";

  get #loaded(): Discussion {
    if (!this.discussion) throw new Error("The thread has not loaded yet.");
    return this.discussion;
  }

  /** Fields that the state no longer has are cleared, and those that are equal stay the same objects. */
  protected show(next: State): void {
    const held = this.getState();
    const fields: Partial<State> = {};
    for (const name of Object.keys({ ...held, ...next }) as (keyof State)[]) {
      fields[name] = name === "entries" ? sameItemsOr(held[name], next[name]) : keptIfEqual(name, held, next);
    }
    this.update(fields);
  }
}

function sameItemsOr<List>(held: List, next: List): List {
  const [before, after] = [held, next] as unknown[][] as [unknown[], unknown[]];
  return before.length === after.length && before.every((item, index) => item === after[index]) ? held : next;
}

function keptIfEqual<State, Name extends keyof State>(name: Name, held: State, next: State): State[Name] {
  // Each of these is news even if it reads like the last.
  return ["focus", "error", "thread"].includes(name as string) ? next[name] : sameOr(held[name], next[name]);
}
