import type { ResourceRef } from "@threadline/domain";
import {
  type AnchorsStore,
  type AttachmentStore,
  anchorsOf,
  type CountState,
  type DraftFile,
  type DraftPlace,
  type DraftStore,
  type InboxStore,
  type Session,
  type SessionState,
  topicOf,
  type Upload,
} from "@threadline/store";
import { useMemo } from "react";
import { useProvidedSession } from "./contexts.ts";
import { type Live, useLive, useStore } from "./use-store.ts";

export function useSession(): SessionState & { session: Session } {
  const session = useProvidedSession();
  const state = useStore(session);
  return useMemo(() => ({ ...state, session }), [state, session]);
}

export function useInbox(): Live<InboxStore> {
  const session = useProvidedSession();
  return useLive(useMemo(() => session.inbox(), [session]));
}

export function useCount({ resourceType, resourceId }: ResourceRef): CountState {
  const session = useProvidedSession();
  return useStore(useMemo(() => session.count({ resourceType, resourceId }), [session, resourceType, resourceId]));
}

/** A resource's open anchored threads. It shares the active and the hovered one with `Annotations` and `Threads`. */
export function useAnchors(resource: ResourceRef): Live<AnchorsStore> {
  const store = anchorsOf(useProvidedSession(), resource);
  const live = useLive(store);
  return useMemo(() => ({ ...live, resolved: store.resolved }), [live, store]);
}

/** The links to one file. Those that are rendered together share a request. */
export function useAttachment(id: string): Live<AttachmentStore> {
  const session = useProvidedSession();
  return useLive(useMemo(() => session.attachment(id), [session, id]));
}

/** How the files of an unsent comment are getting on. */
export function useUploads(files: DraftFile[] | undefined): Upload[] {
  const { uploads } = useProvidedSession();
  const state = useStore(uploads);
  return useMemo(() => uploads.of(files), [uploads, state, files]);
}

/** What the user is writing in a place. It outlasts the component and a reload. */
export function useDraft(place: DraftPlace): Live<DraftStore> {
  const { resourceType, resourceId, threadId, commentId, anchor, metadata } = place;
  const session = useProvidedSession();
  const store = useMemo(
    () => session.draft({ resourceType, resourceId, threadId, commentId, anchor, metadata }),
    [session, resourceType, resourceId, threadId, commentId, topicOf(place)],
  );
  return useLive(store);
}
