import type { ResourceRef } from "@threadline/domain";
import type { Services } from "../session/services.ts";
import { Discussion } from "./discussion.ts";
import { DiscussionStore } from "./discussion-store.ts";
import type { TimelineFilter } from "./pages.ts";
import { LOADING_TIMELINE, type TimelineState } from "./timeline-state.ts";

export interface TimelineOptions extends TimelineFilter {
  /** The comment to open at. */
  commentId?: string | undefined;
}

/** One resource's threads and events. It opens at `commentId`, or else at the first unread comment, or else the end. */
export class TimelineStore extends DiscussionStore<TimelineState> {
  protected override readonly discussion: Discussion;

  constructor(
    services: Services,
    { resourceType, resourceId }: ResourceRef,
    { commentId, anchorId, metadata }: TimelineOptions,
  ) {
    super(services, LOADING_TIMELINE);
    const show = (): void => this.show(this.discussion.state());
    this.discussion = new Discussion(services, { resourceType, resourceId }, { anchorId, metadata }, show);
    if (commentId) void this.open(commentId);
  }

  readonly showEarlier = (): Promise<void> => this.discussion.replica.extend("previous");
  readonly showLater = (): Promise<void> => this.discussion.replica.extend("next");
  readonly showFirst = (): Promise<void> => this.discussion.moveToEdge("start");
  readonly showNewest = (): Promise<void> => this.discussion.moveToEdge("end");
  readonly markAllRead = (): Promise<void> => this.discussion.markAllRead();

  protected override start(signal: AbortSignal): void {
    this.discussion.start(signal);
  }
}
