import type { Comment, Output, TimelineEntry } from "@threadline/client";
import { fitsFilter, isFiltering, type Metadata, type ResourceRef } from "@threadline/domain";
import { unlessNotFound } from "../failures.ts";
import type { Connection } from "../session/connection.ts";
import type { People } from "../session/people.ts";
import { ENTRY_ORDER, isThread, isWhole, REPLY_ORDER, repliesOf, type Thread, withReplies } from "./entries.ts";
import { type PageQuery, reloaded, reusing, type Window } from "./window.ts";

export type Details = Pick<Output<"getTimeline">, "title" | "url" | "role" | "githubItems" | "transferredTo">;

export type Page = Window<TimelineEntry> & { details?: Details };

/** Only the threads whose anchor has this id, and whose metadata has all of these values. */
export interface TimelineFilter {
  anchorId?: string | undefined;
  metadata?: Metadata | undefined;
}

/** How much of a resource's timeline is shown: all, what a filter lets through, or one thread. */
export type Scope = TimelineFilter & { threadId?: string };

/** Reads one resource's timeline, or a part of it as a timeline of its own. */
export class Pages {
  readonly isFiltered: boolean;
  readonly #filter: TimelineFilter;
  readonly #connection: Connection;
  readonly #people: People;
  readonly #resource: ResourceRef;
  readonly #threadId?: string;

  constructor(connection: Connection, people: People, resource: ResourceRef, { threadId, ...filter }: Scope) {
    this.isFiltered = isFiltering(filter);
    this.#filter = filter;
    this.#connection = connection;
    this.#people = people;
    this.#resource = resource;
    this.#threadId = threadId;
  }

  includes({ id, parentId }: Pick<Comment, "id" | "parentId">): boolean {
    return !this.#threadId || this.#threadId === (parentId ?? id);
  }

  /** For a top-level comment, sent or not. */
  fits(root: Pick<Comment, "anchor" | "metadata">): boolean {
    return fitsFilter(root, this.#filter);
  }

  async read(query: PageQuery & { around?: string }): Promise<Page> {
    const ask = (asked: object): Promise<Output<"getTimeline">> =>
      this.#connection.whileSignedIn(() =>
        this.#connection.client.getTimeline({ ...this.#resource, ...this.#filter, ...asked }),
      );
    const around = query.around ?? this.#threadId;
    // A thread that has been deleted is an empty timeline, unlike one that the user may not see.
    const page = this.#threadId
      ? ((await ask({ around, limit: 1 }).catch(unlessNotFound)) ?? (await ask({ limit: 1 })))
      : await ask(query);
    this.#people.meet(page);
    const { entries, previousCursor, nextCursor, title, url, role, githubItems, transferredTo } = page;
    const details = { title, url, role, githubItems, transferredTo };
    if (!this.#threadId) return { items: entries, previousCursor, nextCursor, details };
    return { items: entries.filter((entry) => isThread(entry) && this.includes(entry.comment)), details };
  }

  /** Gives nothing if the thread has gone. */
  async readReplies(id: string, query: PageQuery): Promise<Window<Comment> | undefined> {
    const { client } = this.#connection;
    const page = await this.#connection.whileSignedIn(() => client.listReplies({ id, ...query })).catch(unlessNotFound);
    this.#people.meet(page ?? {});
    return page && { items: page.replies, previousCursor: page.previousCursor, nextCursor: page.nextCursor };
  }

  /** All that is held, as it is now, so that the reader keeps their place. */
  async reread(held: Page): Promise<Page> {
    const heldThreads = new Map(held.items.filter(isThread).map((thread) => [thread.comment.id, thread]));
    const [around] = heldThreads.keys();
    const fresh: Page =
      (await reloaded(held, (query) => this.read(query), ENTRY_ORDER)) ??
      (await this.read({ around }).catch(unlessNotFound)) ??
      (await this.read({ from: "end" }));
    const items: TimelineEntry[] = [];
    for (const entry of fresh.items) {
      const before = isThread(entry) && heldThreads.get(entry.comment.id);
      items.push(before ? await this.#rereadThread(before, entry) : entry);
    }
    return { ...fresh, items: reusing(held.items, items, ENTRY_ORDER) };
  }

  /** A timeline brings a thread's latest replies, and the reader may have more, or others. */
  async #rereadThread(held: Thread, fresh: Thread): Promise<Thread> {
    const latest = repliesOf(fresh);
    const read = async (query: PageQuery): Promise<Window<Comment>> =>
      query.cursor ? ((await this.readReplies(fresh.comment.id, query)) ?? { items: [] }) : latest;
    const replies = (isWhole(fresh) ? undefined : await reloaded(repliesOf(held), read, REPLY_ORDER)) ?? latest;
    const [comment = fresh.comment] = reusing([held.comment], [fresh.comment], REPLY_ORDER);
    return withReplies({ ...fresh, comment }, { ...replies, items: reusing(held.replies, replies.items, REPLY_ORDER) });
  }
}
