import { ThreadlineAnnotations } from "./annotations/annotations.ts";
import type { RevealEvent } from "./annotations/reveal-event.ts";
import { define } from "./common/define.ts";
import { RelativeTime } from "./common/time.ts";
import { ThreadlineComposer } from "./composer/composer.ts";
import { ComposerView } from "./composer/composer-view.ts";
import { ThreadlineCount } from "./count.ts";
import { ThreadlineInbox } from "./inbox/inbox.ts";
import type { NavigateEvent } from "./inbox/navigate-event.ts";
import { ThreadlinePresence } from "./presence/presence.ts";
import { ThreadlineProvider } from "./provider.ts";
import { ThreadlineThreads } from "./threads.ts";
import { CommentView } from "./timeline/comment-view.ts";
import { FollowMenu } from "./timeline/follow-menu.ts";
import { ThreadlineThread } from "./timeline/thread.ts";
import { ThreadView } from "./timeline/thread-view.ts";
import { ThreadlineTimeline } from "./timeline/timeline.ts";

export { defaultStrings, type Strings } from "./strings.ts";
export {
  type NavigateEvent,
  type RevealEvent,
  ThreadlineAnnotations,
  ThreadlineComposer,
  ThreadlineCount,
  ThreadlineInbox,
  ThreadlinePresence,
  ThreadlineProvider,
  ThreadlineThread,
  ThreadlineThreads,
  ThreadlineTimeline,
};

declare global {
  interface HTMLElementTagNameMap {
    "threadline-provider": ThreadlineProvider;
    "threadline-annotations": ThreadlineAnnotations;
    "threadline-timeline": ThreadlineTimeline;
    "threadline-thread": ThreadlineThread;
    "threadline-threads": ThreadlineThreads;
    "threadline-composer": ThreadlineComposer;
    "threadline-presence": ThreadlinePresence;
    "threadline-inbox": ThreadlineInbox;
    "threadline-count": ThreadlineCount;
  }
  interface GlobalEventHandlersEventMap {
    "threadline-navigate": NavigateEvent;
    "threadline-reveal": RevealEvent;
    "threadline-access-changed": Event;
    "threadline-submit": Event;
  }
}

// The provider comes first, so that it is listening when the others ask for it.
const ELEMENTS = {
  provider: ThreadlineProvider,
  time: RelativeTime,
  "composer-view": ComposerView,
  comment: CommentView,
  "thread-view": ThreadView,
  "follow-menu": FollowMenu,
  annotations: ThreadlineAnnotations,
  timeline: ThreadlineTimeline,
  thread: ThreadlineThread,
  threads: ThreadlineThreads,
  composer: ThreadlineComposer,
  presence: ThreadlinePresence,
  inbox: ThreadlineInbox,
  count: ThreadlineCount,
};

for (const [name, element] of Object.entries(ELEMENTS)) define(name, element);
