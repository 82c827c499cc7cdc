import type { Comment } from "@threadline/client";
import type { Session } from "@threadline/store";

const lookups = new WeakMap<Session, Map<string, Promise<Comment>>>();

/** The first comment of the thread that a comment is in. The document and the panel ask at once, and share the answer. */
export function rootOf(session: Session, id: string): Promise<Comment> {
  const running = lookups.get(session) ?? new Map<string, Promise<Comment>>();
  const root = running.get(id) ?? lookUp(session, id).finally(() => running.delete(id));
  lookups.set(session, running.set(id, root));
  return root;
}

async function lookUp(session: Session, id: string): Promise<Comment> {
  const comment = await session.whileSignedIn(() => session.client.getComment({ id }));
  return comment.parentId ? rootOf(session, comment.parentId) : comment;
}
