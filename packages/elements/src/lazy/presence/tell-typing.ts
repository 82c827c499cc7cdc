import { type DraftPlace, presenceOf, type Session } from "@threadline/store";

/** An edit is not told of, because others would wait for a comment that never comes. */
export function tellTyping(session: Session, place: DraftPlace): void {
  if (place.commentId) return;
  const presence = presenceOf(session, place);
  if (session.drafts.get(place)?.text.trim()) presence.type(place.threadId);
  else presence.stopTyping();
}
