import type {
  NavigateEvent,
  RevealEvent,
  ThreadlineAnnotations,
  ThreadlineComposer,
  ThreadlineCount,
  ThreadlineInbox,
  ThreadlinePresence,
  ThreadlineProvider,
  ThreadlineThread,
  ThreadlineThreads,
  ThreadlineTimeline,
} from "@threadline/elements";
import type { DetailedHTMLProps, HTMLAttributes } from "react";
import type { Theme } from "./contexts.ts";

type Props<Element, Own extends keyof Element = never> = DetailedHTMLProps<HTMLAttributes<Element>, Element> &
  Partial<Pick<Element, Own>>;

interface Navigation {
  "onthreadline-navigate"?: ((event: NavigateEvent) => void) | undefined;
}

interface ProviderAttributes extends Navigation {
  theme?: Theme | undefined;
  "onthreadline-access-changed"?: ((event: Event) => void) | undefined;
}

declare module "react" {
  namespace JSX {
    interface IntrinsicElements {
      "threadline-provider": Props<
        ThreadlineProvider,
        "url" | "token" | "getToken" | "strings" | "session" | "presence"
      > &
        ProviderAttributes;
      "threadline-timeline": Props<
        ThreadlineTimeline,
        "resourceType" | "resourceId" | "commentId" | "anchorId" | "metadata" | "linkTo"
      >;
      "threadline-annotations": Props<ThreadlineAnnotations, "resourceType" | "resourceId" | "commentId" | "linkTo"> & {
        "onthreadline-reveal"?: ((event: RevealEvent) => void) | undefined;
      };
      "threadline-threads": Props<ThreadlineThreads, "resourceType" | "resourceId" | "commentId" | "linkTo">;
      "threadline-thread": Props<ThreadlineThread, "threadId" | "hideQuote" | "unfolded" | "linkTo">;
      "threadline-composer": Props<
        ThreadlineComposer,
        "resourceType" | "resourceId" | "threadId" | "placeholder" | "anchor" | "metadata"
      > & { "onthreadline-submit"?: ((event: Event) => void) | undefined };
      "threadline-presence": Props<ThreadlinePresence, "resourceType" | "resourceId">;
      "threadline-inbox": Props<ThreadlineInbox> & Navigation;
      "threadline-count": Props<ThreadlineCount, "resourceType" | "resourceId">;
    }
  }
}
