import type { ResourceRef } from "@threadline/domain";
import type {
  AttachmentStore,
  CountState,
  DraftFile,
  DraftPlace,
  DraftStore,
  InboxStore,
  Session,
  SessionState,
  Upload,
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
export function useDraft({ resourceType, resourceId, threadId, commentId }: DraftPlace): Live<DraftStore> {
  const session = useProvidedSession();
  const store = useMemo(
    () => session.draft({ resourceType, resourceId, threadId, commentId }),
    [session, resourceType, resourceId, threadId, commentId],
  );
  return useLive(store);
}
