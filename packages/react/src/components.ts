import type { ResourceRef } from "@threadline/domain";
import type {
  RevealEvent,
  ThreadlineAnnotations,
  ThreadlineComposer,
  ThreadlineCount,
  ThreadlineInbox,
  ThreadlinePresence,
  ThreadlineThread,
  ThreadlineThreads,
  ThreadlineTimeline,
} from "@threadline/elements";
import { type ForwardRefExoticComponent, forwardRef, type ReactNode, type RefAttributes } from "react";
import type { ElementSettings } from "./contexts.ts";
import { useSteadyCallback } from "./latest.ts";
import type { TimelineOptions } from "./use-discussion.ts";
import { type ElementProps, useElement } from "./use-element.ts";

type Component<Element, Props> = ForwardRefExoticComponent<Props & RefAttributes<Element>>;

export interface TimelineProps extends ElementProps, TimelineOptions, Pick<ThreadlineTimeline, "linkTo"> {}

export const Timeline: Component<ThreadlineTimeline, TimelineProps> = forwardRef(function Timeline(props, ref) {
  const { resourceType, resourceId, commentId, anchorId, metadata } = props;
  const linkTo = useSteadyCallback(props.linkTo);
  return useElement("threadline-timeline", ref, props, {
    resourceType,
    resourceId,
    commentId,
    anchorId,
    metadata,
    linkTo,
  });
});

export interface ThreadProps extends ElementProps, Pick<ThreadlineThread, "linkTo" | "hideQuote" | "unfolded"> {
  /** The id of any comment in it. */
  threadId: string;
}

export const Thread: Component<ThreadlineThread, ThreadProps> = forwardRef(function Thread(props, ref) {
  const linkTo = useSteadyCallback(props.linkTo);
  const { threadId, hideQuote, unfolded } = props;
  return useElement("threadline-thread", ref, props, { threadId, hideQuote, unfolded, linkTo });
});

export interface AnnotationsProps
  extends ElementProps,
    ResourceRef,
    Pick<ThreadlineAnnotations, "commentId" | "linkTo"> {
  children?: ReactNode;
  /** The user wants a thread whose anchor is not shown. Render it, and the page is scrolled to it. */
  onReveal?: ((wanted: RevealEvent["detail"]) => void) | undefined;
}

export const Annotations: Component<ThreadlineAnnotations, AnnotationsProps> = forwardRef(
  function Annotations(props, ref) {
    const { resourceType, resourceId, commentId } = props;
    const linkTo = useSteadyCallback(props.linkTo);
    return useElement("threadline-annotations", ref, props, { resourceType, resourceId, commentId, linkTo });
  },
);

export interface ThreadsProps extends ElementProps, ResourceRef, Pick<ThreadlineThreads, "commentId" | "linkTo"> {}

export const Threads: Component<ThreadlineThreads, ThreadsProps> = forwardRef(function Threads(props, ref) {
  const { resourceType, resourceId, commentId } = props;
  const linkTo = useSteadyCallback(props.linkTo);
  return useElement("threadline-threads", ref, props, { resourceType, resourceId, commentId, linkTo });
});

export interface ComposerProps
  extends ElementProps,
    ResourceRef,
    Pick<ThreadlineComposer, "threadId" | "placeholder" | "anchor" | "metadata"> {
  /** A comment has been handed to the outbox. */
  onSubmit?: (() => void) | undefined;
}

export const Composer: Component<ThreadlineComposer, ComposerProps> = forwardRef(function Composer(props, ref) {
  const { resourceType, resourceId, threadId, placeholder, anchor, metadata } = props;
  return useElement("threadline-composer", ref, props, {
    resourceType,
    resourceId,
    threadId,
    placeholder,
    anchor,
    metadata,
  });
});

export interface PresenceProps extends ElementProps, ResourceRef {}

export const Presence: Component<ThreadlinePresence, PresenceProps> = forwardRef(function Presence(props, ref) {
  const { resourceType, resourceId } = props;
  return useElement("threadline-presence", ref, props, { resourceType, resourceId });
});

export interface InboxProps extends ElementProps, Pick<ElementSettings, "onNavigate"> {}

export const Inbox: Component<ThreadlineInbox, InboxProps> = forwardRef(function Inbox(props, ref) {
  return useElement("threadline-inbox", ref, props, {});
});

export interface CountProps extends ElementProps, ResourceRef {}

export const Count: Component<ThreadlineCount, CountProps> = forwardRef(function Count(props, ref) {
  const { resourceType, resourceId } = props;
  return useElement("threadline-count", ref, props, { resourceType, resourceId });
});
