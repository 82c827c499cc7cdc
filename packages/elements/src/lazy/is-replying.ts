import type { ResourceRef } from "@threadline/domain";
import type { Session } from "@threadline/store";

/** Whether the user has a reply in a thread that is unfinished or unsent. */
export function isReplying({ drafts, outbox }: Session, resource: ResourceRef, id: string): boolean {
  return (
    drafts.placesOn(resource).some(({ threadId }) => threadId === id) ||
    outbox.getState().unsent.some(({ parentId }) => parentId === id)
  );
}
