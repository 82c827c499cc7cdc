import type { ResourceRef } from "@threadline/domain";
import {
  type DiscussionStore,
  type Session,
  type TimelineOptions as StoreOptions,
  type ThreadStore,
  type TimelineState,
  type TimelineStore,
  topicOf,
} from "@threadline/store";
import { useEffect, useMemo, useRef } from "react";
import { useProvidedSession } from "./contexts.ts";
import { type SeenRef, useSeen } from "./use-seen.ts";
import { type Live, useLive } from "./use-store.ts";

type LiveDiscussion<Of extends DiscussionStore<TimelineState>> = Live<Of> &
  Pick<Session["outbox"], "retry" | "discard" | "postAsNew" | "removeFile"> & { seenRef: SeenRef };

export type LiveTimeline = LiveDiscussion<TimelineStore>;
export type LiveThread = LiveDiscussion<ThreadStore>;

export interface TimelineOptions extends ResourceRef, StoreOptions {}

export function useTimeline({
  resourceType,
  resourceId,
  commentId,
  anchorId,
  metadata,
}: TimelineOptions): LiveTimeline {
  const session = useProvidedSession();
  // Another comment of the same resource keeps the store, and so what is loaded.
  const store = useMemo(
    () => session.timeline({ resourceType, resourceId }, { commentId, anchorId, metadata }),
    [session, resourceType, resourceId, anchorId, topicOf({ metadata })],
  );
  const opened = useRef({ store, commentId });
  useEffect(() => {
    const before = opened.current;
    opened.current = { store, commentId };
    if (commentId && store === before.store && commentId !== before.commentId) void store.open(commentId);
  }, [store, commentId]);
  return useDiscussion(session, store);
}

/** One thread, by the id of any comment in it. */
export function useThread(threadId: string): LiveThread {
  const session = useProvidedSession();
  const store = useMemo(() => session.thread(threadId), [session, threadId]);
  return useDiscussion(session, store);
}

function useDiscussion<Of extends DiscussionStore<TimelineState>>(session: Session, store: Of): LiveDiscussion<Of> {
  const live = useLive(store);
  const seenRef = useSeen(store);
  return useMemo(() => {
    const { retry, discard, postAsNew, removeFile } = session.outbox;
    return { ...live, retry, discard, postAsNew, removeFile, seenRef };
  }, [session, live, seenRef]);
}
