import type { ThreadlineError } from "@threadline/client";
import type { Services } from "../session/services.ts";
import { Turns } from "../turns.ts";
import type { Draft } from "../writing/draft.ts";
import { Discussion } from "./discussion.ts";
import { DiscussionStore } from "./discussion-store.ts";
import { isThread, type Thread } from "./entries.ts";
import { LOADING_TIMELINE, type TimelineState } from "./timeline-state.ts";

export interface ThreadState extends TimelineState {
  /** Absent once it has been deleted. */
  thread?: Thread | undefined;
}

/** One thread, by the id of any comment in it. */
export class ThreadStore extends DiscussionStore<ThreadState> {
  readonly #commentId: string;
  #threadId: string;

  constructor(services: Services, commentId: string) {
    super(services, LOADING_TIMELINE);
    this.#commentId = commentId;
    this.#threadId = commentId;
  }

  readonly reply = (written: string | Draft): void => this.post(written, this.#threadId);

  /** Its resource must be known before anything is loaded, or the stream would miss what happens in between. */
  protected override start(signal: AbortSignal): void {
    const { connection } = this.services;
    const turns = new Turns((error: ThreadlineError) => {
      connection.retryLater(error);
      this.update({ status: "failed", error });
    });
    const find = async (): Promise<void> => {
      this.discussion ??= await this.#findDiscussion();
      if (!signal.aborted) this.discussion.start(signal);
    };
    const findAgain = (): unknown => this.discussion ?? turns.retry();
    connection.watch(signal, { onChange() {}, onRetry: findAgain, onMissed: findAgain });
    void turns.run("find", find);
  }

  async #findDiscussion(): Promise<Discussion> {
    const { connection } = this.services;
    const id = this.#commentId;
    const { resourceType, resourceId, parentId } = await connection.whileSignedIn(() =>
      connection.client.getComment({ id }),
    );
    this.#threadId = parentId ?? id;
    const discussion = new Discussion(this.services, { resourceType, resourceId }, { threadId: this.#threadId }, () => {
      const state = discussion.state();
      this.show({ ...state, thread: state.entries.find(isThread) });
    });
    if (parentId) void discussion.open({ id, reason: "link" });
    return discussion;
  }
}
