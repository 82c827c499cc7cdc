import type { Comment, Output, StreamedChange } from "@threadline/client";
import { fitsFilter, type ResourceRef, resourceName, type ThreadStatus } from "@threadline/domain";
import { unlessNotFound } from "../failures.ts";
import { LiveStore, type Loaded } from "../live-store.ts";
import type { Session } from "../session/session.ts";
import { isThread } from "../timeline/entries.ts";
import { reusing, sameOr } from "../timeline/window.ts";

export type AnchoredThread = Output<"listAnchors">["anchors"][number]["threads"][number];

export interface AnchoredThreadsState extends Loaded {
  /** Oldest first. One that is unchanged stays the same object. */
  threads: AnchoredThread[];
}

/** All of a resource's anchored threads that are open, or all that are resolved, without their replies. */
export class AnchoredThreads<State extends AnchoredThreadsState = AnchoredThreadsState> extends LiveStore<State> {
  protected readonly session: Session;
  protected readonly resource: ResourceRef;
  /** Present if it is less than the token's. */
  protected role?: "viewer" | undefined;
  readonly #status: ThreadStatus;

  constructor(session: Session, resource: ResourceRef, status: ThreadStatus, initialState: State) {
    super(session, { resource: resourceName(resource), include: "comment" }, initialState);
    this.session = session;
    this.resource = resource;
    this.#status = status;
  }

  protected override async load(): Promise<Partial<State>> {
    const found: AnchoredThread[] = [];
    for await (const page of this.session.client.pages("listAnchors", { ...this.resource, status: this.#status })) {
      this.session.people.meet(page);
      this.role = page.role;
      found.push(...page.anchors.flatMap(({ threads }) => threads));
    }
    const threads = reusing(this.getState().threads, found.sort(byTime), { keyOf: ({ comment }) => comment.id });
    return { threads } as Partial<State>;
  }

  protected override onChange(change: StreamedChange): void {
    const { kind, commentId: id, parentId, comment, replyCount } = change;
    if (change.recipient || !change.resourceId || kind === "activity.created") return;
    if (!id) return void this.reload();
    this.session.people.meet(change);
    void this.turns.run(change, async () => {
      if (kind === "comment.deleted") return parentId ? this.#recount(parentId) : this.#set(id, undefined);
      if (parentId) return this.#count(parentId, replyCount);
      // A change comes without its comment if that has been deleted since, and then the deletion follows.
      if (comment) this.put(comment, replyCount);
    });
  }

  protected held(id: string): AnchoredThread | undefined {
    return this.getState().threads.find(({ comment }) => comment.id === id);
  }

  /** Adds it, replaces it, or takes it out if it no longer belongs. */
  protected put(comment: Comment, replyCount = this.held(comment.id)?.replyCount ?? 0): void {
    const belongs = fitsFilter(comment, { status: this.#status, isAnchored: true });
    this.#set(comment.id, belongs ? { comment, replyCount } : undefined);
  }

  protected show(threads: AnchoredThread[]): void {
    this.update({ threads } as Partial<State>);
  }

  #count(id: string, replyCount: number | undefined): void {
    const held = this.held(id);
    if (held) this.put(held.comment, replyCount);
  }

  /** A deletion does not say whether its reply had been counted. */
  async #recount(id: string): Promise<void> {
    if (!this.held(id)) return;
    const reading = this.session.client.getTimeline({ ...this.resource, around: id, limit: 1 });
    this.#count(id, (await reading.catch(unlessNotFound))?.entries.find(isThread)?.replyCount);
  }

  #set(id: string, thread: AnchoredThread | undefined): void {
    const { status, threads } = this.getState();
    const held = this.held(id);
    if (status !== "ready" || sameOr(held, thread) === held) return;
    const others = threads.filter((each) => each !== held);
    this.show(thread ? [...others, thread].sort(byTime) : others);
  }
}

function byTime({ comment: a }: AnchoredThread, { comment: b }: AnchoredThread): number {
  return a.createdAt + a.id < b.createdAt + b.id ? -1 : 1;
}
