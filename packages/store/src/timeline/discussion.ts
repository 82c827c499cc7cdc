import { type Comment, pause, type StreamedChange } from "@threadline/client";
import { hasRole, isSameResource, type ResourceRef, resourceName } from "@threadline/domain";
import { unlessNotFound } from "../failures.ts";
import type { Services } from "../session/services.ts";
import { onAbort } from "../store.ts";
import type { DraftPlace } from "../writing/draft.ts";
import { type Unsent, withoutArrived } from "../writing/unsent.ts";
import { CommentWrites } from "./comment-writes.ts";
import { commentsIn, keyOf } from "./entries.ts";
import { Orphans } from "./orphans.ts";
import { type Page, Pages, type Scope } from "./pages.ts";
import { Reading, type Unread } from "./reading.ts";
import { Replica } from "./replica.ts";
import { type Focus, LOADING_TIMELINE, type TimelineState } from "./timeline-state.ts";

// The comments are shown without it if what is unread takes this much longer than they did.
const WAIT_FOR_READING_MS = 1_000;

/** Joins the parts behind a timeline or a thread: the server's copy, the user's writes, and their reading. */
export class Discussion {
  readonly resource: ResourceRef;
  /** Where a new thread goes, so that it shows here. */
  readonly place: DraftPlace;
  readonly replica: Replica;
  readonly reading: Reading;
  readonly writes: CommentWrites;
  readonly #services: Services;
  readonly #pages: Pages;
  readonly #orphans: Orphans;
  readonly #onUpdate: () => void;
  /** The comment to open at, until a load succeeds. */
  #wanted?: Focus;
  #marks: Pick<TimelineState, "focus" | "firstUnreadId" | "arrived"> = {};

  constructor(services: Services, resource: ResourceRef, scope: Scope, onUpdate: () => void) {
    const { connection, people } = services;
    const { anchorId: id, metadata } = scope;
    this.resource = resource;
    this.place = { ...resource, anchor: id === undefined ? undefined : { kind: "element", id }, metadata };
    this.#services = services;
    this.#onUpdate = onUpdate;
    this.#pages = new Pages(connection, people, resource, scope);
    this.replica = new Replica(this.#pages, {
      open: () => this.#firstPage(),
      onUpdate,
      onLoaded: () => this.#orphans.find(),
      onFailure: (error) => connection.retryLater(error),
    });
    this.reading = new Reading(connection, resource, this.#pages.isFiltered || !!scope.threadId, onUpdate);
    this.writes = new CommentWrites(services, this.replica, onUpdate);
    this.#orphans = new Orphans(services, resource, this.replica, this.#pages, onUpdate);
  }

  start(signal: AbortSignal): void {
    const { connection, outbox, drafts } = this.#services;
    connection.watch(signal, {
      resource: resourceName(this.resource),
      include: "comment",
      presence: true,
      onChange: (change) => this.#onChange(change),
      onMissed: () => this.#refresh(),
      onRetry: () => {
        for (const { turns } of [this.replica, this.reading, this.#orphans]) turns.retry();
      },
      onSignedOut: (error) => this.replica.forget(error),
    });
    for (const store of [connection, outbox]) onAbort(signal, store.subscribe(this.#onUpdate));
    onAbort(
      signal,
      drafts.subscribe(() => this.#orphans.onDraft()),
    );
    outbox.watchSends(signal, (unsent) => (this.#isHere(unsent) ? this.#expectOwn() : undefined));
    this.#refresh();
  }

  /** Loads around the comment, unless it is held. */
  open(focus: Focus): Promise<void> {
    this.#wanted = focus;
    // This waits for a first load that is on its way. One that has yet to begin opens at the comment by itself.
    return this.replica.moveTo(async () => this.replica.page && this.#pageAtWanted());
  }

  moveToEdge(from: "start" | "end"): Promise<void> {
    const side = from === "start" ? "previousCursor" : "nextCursor";
    return this.replica.moveTo(async () => (this.replica.page?.[side] ? this.#pages.read({ from }) : undefined));
  }

  /** What a filter hides stays unread. */
  async markAllRead(): Promise<void> {
    if (this.#pages.isFiltered) this.reading.see(this.#unreadIn(this.replica.page));
    else await this.reading.markAll();
  }

  comments(): Comment[] {
    return commentsIn(this.replica.page?.items ?? []);
  }

  state(): TimelineState {
    const { page, error } = this.replica;
    const user = this.#services.connection.getState().me;
    if (!page || !user) return { ...LOADING_TIMELINE, status: error ? "failed" : "loading", error };
    const { role = user.role, ...details } = page.details ?? {};
    return {
      ...details,
      ...this.#marks,
      status: "ready",
      resource: this.resource,
      place: this.place,
      me: { ...user, role },
      canWrite: hasRole({ role }, "member"),
      entries: this.writes.over(page.items, user.subject),
      hasEarlier: page.previousCursor !== undefined,
      hasLater: page.nextCursor !== undefined,
      unsent: this.#unsent(user.subject),
      orphans: this.#orphans.places,
      unread: this.#unreadIn(page),
      follow: this.reading.follow,
    };
  }

  /** Under a filter, only a thread that is loaded is known to belong. */
  #shows(threadId: string, page = this.replica.page): boolean {
    if (!this.#pages.isFiltered) return this.#pages.includes({ id: threadId });
    return !!page?.items.some((entry) => keyOf(entry) === threadId);
  }

  #unreadIn(page: Page | undefined): Unread[] {
    return this.reading.unread.filter(({ threadId }) => this.#shows(threadId, page));
  }

  #refresh(): void {
    // A restore can bring back what was deleted.
    this.replica.deleted.clear();
    void this.replica.refresh();
    void this.reading.load();
  }

  async #firstPage(): Promise<Page> {
    const linked = await this.#pageAtWanted();
    const page = linked ?? (await this.#pages.read({ from: "end" }));
    const waiting = new AbortController();
    await Promise.race([this.reading.turns.idle(), pause(WAIT_FOR_READING_MS, waiting.signal)]);
    waiting.abort();

    const id = this.reading.hasMarker ? this.#unreadIn(page)[0]?.id : undefined;
    this.#marks.firstUnreadId = id;
    if (!id || linked) return page;
    if (!this.#marks.focus?.isGone) this.#marks.focus = { id, reason: "unread" };
    if (commentsIn(page.items).some((comment) => comment.id === id)) return page;
    return (await this.#pages.read({ around: id }).catch(unlessNotFound)) ?? page;
  }

  async #pageAtWanted(): Promise<Page | undefined> {
    const wanted = this.#wanted;
    if (!wanted) return undefined;
    const { id } = wanted;
    const isHeld = this.comments().some((comment) => comment.id === id);
    const found = isHeld ? undefined : await this.#pages.read({ around: id }).catch(unlessNotFound);
    const page = commentsIn(found?.items ?? []).some((comment) => comment.id === id) ? found : undefined;
    // A link may be meant for another timeline of the page.
    const isGone =
      !isHeld && !found && !(await this.#services.connection.client.getComment({ id }).catch(unlessNotFound));
    // Without access to the resource, every comment seems gone.
    if (isGone && !this.replica.page) await this.#pages.read({ from: "end" });
    this.#marks.focus = isHeld || page || (isGone && wanted.reason === "link") ? { ...wanted, isGone } : undefined;
    if (this.#wanted === wanted) this.#wanted = undefined;
    return page;
  }

  #onChange(change: StreamedChange): void {
    const { kind, comment, parentId = "" } = change;
    this.#services.people.meet(change);
    this.replica.follow(change);
    this.reading.onChange(change, this.replica.thread(parentId)?.comment.createdAt);
    const isOthers = comment?.author !== this.#services.connection.getState().me?.subject;
    if (kind === "comment.created" && comment && isOthers && this.#belongs(comment)) this.#marks.arrived = comment;
  }

  /** The user's own comment must show, even if it lands beyond what is loaded. */
  #expectOwn(): (comment: Comment) => void {
    const show = this.replica.expectAnswer(true);
    return (comment) => {
      const { parentId, id } = comment;
      const isBeyond = parentId ? this.replica.thread(parentId)?.nextRepliesCursor : this.replica.page?.nextCursor;
      show(comment);
      if (isBeyond) void this.open({ id, reason: "own" });
    };
  }

  #isHere(unsent: Unsent): boolean {
    // No filter can tell where a deleted thread was, and the user's words must not seem lost.
    const isStray = unsent.isThreadGone && this.#pages.isFiltered;
    return isSameResource(unsent, this.resource) && (isStray || this.#belongs(unsent));
  }

  #belongs(written: Comment | Unsent): boolean {
    return written.parentId
      ? this.#shows(written.parentId)
      : this.#pages.includes({ id: "" }) && this.#pages.fits(written);
  }

  #unsent(subject: string): Unsent[] {
    const unsent = this.#services.outbox.getState().unsent.filter((each) => this.#isHere(each));
    if (unsent.length === 0) return unsent;
    const own = this.comments().filter(({ author }) => author === subject);
    return withoutArrived(unsent, own);
  }
}
