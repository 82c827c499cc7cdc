import type { Comment, StreamedChange, ThreadlineError } from "@threadline/client";
import { unlessNotFound } from "../failures.ts";
import { Turns } from "../turns.ts";
import {
  type Arrival,
  changingThread,
  ENTRY_ORDER,
  isThread,
  isWhole,
  keyOf,
  REPLY_ORDER,
  repliesOf,
  type Thread,
  withComment,
  without,
  withReplies,
} from "./entries.ts";
import type { Page, Pages } from "./pages.ts";
import { extended, type Side, withNew } from "./window.ts";

const RECENT_ENTRIES = 5;

export interface ReplicaEvents {
  /** Loads the first page, or the first after one was lost. */
  open(): Promise<Page>;
  onUpdate(): void;
  /** Comments may have gone without a change of their own. */
  onLoaded(): void;
  onFailure(error: ThreadlineError): void;
}

/**
 * The loaded part of a timeline, as the server has it. Loads and changes are applied in turn. The last change of a
 * comment brings it as it ends up, so the copy ends up right however the two are interleaved.
 */
export class Replica {
  page?: Page;
  error?: ThreadlineError;
  readonly deleted = new Set<string>();
  readonly turns = new Turns((error) => this.#onFailure(error));
  readonly #pages: Pages;
  readonly #events: ReplicaEvents;
  /** Counts the times that comments may have gone unannounced. An answer from before one may be of such a comment. */
  #refreshes = 0;

  constructor(pages: Pages, events: ReplicaEvents) {
    this.#pages = pages;
    this.#events = events;
  }

  thread(id: string): Thread | undefined {
    return this.page?.items.find((entry): entry is Thread => isThread(entry) && entry.comment.id === id);
  }

  /** Shows another part of the timeline, unless `load` gives nothing. */
  moveTo(load: () => Promise<Page | undefined>): Promise<void> {
    return this.turns.run("move", async () => this.#show((await load()) ?? this.page, true));
  }

  refresh(): Promise<void> {
    this.#refreshes++;
    return this.turns.run("refresh", async () => {
      this.#show(await (this.page ? this.#pages.reread(this.page) : this.#events.open()), true);
    });
  }

  extend(side: Side): Promise<void> {
    return this.turns.run(side, async () => {
      const cursor = this.page?.[`${side}Cursor`];
      const more = cursor && (await this.#pages.read({ cursor }));
      if (more && this.page) this.#show(extended(this.page, more, side, ENTRY_ORDER));
    });
  }

  extendThread(id: string, side: Side): Promise<void> {
    return this.turns.run(`${side} ${id}`, async () => {
      const cursor = this.thread(id)?.[`${side}RepliesCursor`];
      const more = cursor && (await this.#pages.readReplies(id, { cursor }));
      if (more) this.#changeThread(id, (held) => withReplies(held, extended(repliesOf(held), more, side, REPLY_ORDER)));
    });
  }

  follow(change: StreamedChange): void {
    const { kind, commentId: id, parentId, comment, replyCount } = change;
    if (change.recipient || !change.resourceId) return;
    if (kind === "comment.deleted" && id) this.remove({ id, parentId });
    else if (kind === "activity.created") void this.turns.run(change, () => this.#addActivity(change.activityId));
    else if (!id) void this.refresh();
    // A change comes without its comment if that has been deleted since, and then the deletion follows.
    else if (comment) {
      void this.turns.run(change, () => {
        this.#put({ comment, replyCount, isNew: kind === "comment.created" });
        if (this.#hasCrossedFilter(comment, kind)) void this.refresh();
      });
    }
  }

  /** Call this as a write leaves, and what it returns with the answer. */
  expectAnswer(isNew = false): (comment: Comment) => void {
    const refreshes = this.#refreshes;
    return (comment) => {
      if (refreshes !== this.#refreshes) return void this.refresh();
      const put = (): void => this.#put({ comment, isNew, isAnswer: true });
      put();
      // A load that is on its way may be from before the write.
      void this.turns.run(comment, put);
    };
  }

  remove({ id, parentId }: Pick<Comment, "id" | "parentId">): void {
    this.deleted.add(id);
    this.#show(this.page, true);
    if (parentId) void this.turns.run(`count ${parentId}`, () => this.#recount(parentId));
    if (this.page?.items.length === 0) void this.refresh();
  }

  forget(error: ThreadlineError): void {
    this.page = undefined;
    this.error = error;
    this.#events.onUpdate();
  }

  #put(arrival: Arrival): void {
    const { comment } = arrival;
    const isNew = arrival.isNew && (!!comment.parentId || this.#pages.fits(comment));
    if (this.page && this.#pages.includes(comment)) this.#show(withComment(this.page, { ...arrival, isNew }));
  }

  /** A thread leaves by a move or an erasure. It enters only by a move, which does not bring its replies. */
  #hasCrossedFilter(comment: Comment, kind: string): boolean {
    if (!this.#pages.isFiltered || comment.parentId) return false;
    const fits = this.#pages.fits(comment);
    return this.thread(comment.id) ? !fits : fits && kind === "comment.moved";
  }

  /** Nearly all are at the end, which spares reading everything again. */
  async #addActivity(id: string | undefined): Promise<void> {
    if (this.#pages.isFiltered) return;
    const { items } = await this.#pages.read({ from: "end", limit: RECENT_ENTRIES });
    const added = items.find((entry) => keyOf(entry) === id);
    if (added && this.page) this.#show(withNew(this.page, added, ENTRY_ORDER, true));
    else void this.refresh();
  }

  /** A deletion does not say whether its reply had been counted. */
  async #recount(id: string): Promise<void> {
    const held = this.thread(id);
    if (!held || isWhole(held)) return;
    const page = await this.#pages.read({ around: id, limit: 1 }).catch(unlessNotFound);
    const replyCount = page?.items.find(isThread)?.replyCount;
    this.#changeThread(id, (thread) => withReplies(thread, repliesOf(thread), replyCount));
  }

  #changeThread(id: string, change: (held: Thread) => Thread): void {
    if (this.page) this.#show({ ...this.page, items: changingThread(this.page.items, id, change) });
  }

  #show(page: Page | undefined, mayHaveLost = false): void {
    if (!page) return;
    this.page = { ...page, items: without(page.items, this.deleted) };
    this.error = undefined;
    this.#events.onUpdate();
    if (mayHaveLost) this.#events.onLoaded();
  }

  #onFailure(error: ThreadlineError): void {
    if (!this.page || error.code === "NOT_FOUND") this.forget(error);
    this.#events.onFailure(error);
  }
}
