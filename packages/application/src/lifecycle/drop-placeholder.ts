import type { Act, Comment } from "@threadline/domain";
import type { Context } from "../ports.ts";

/** Call once a reply has gone. An erased person's placeholder is only there to hold replies. */
export async function dropEmptyPlaceholder({ stores }: Context, reply: Comment, act: Act): Promise<void> {
  const { tenant, parentId } = reply;
  const parent = parentId === undefined ? undefined : await stores.comments.get(tenant, parentId);
  if (!parent?.erased) return;
  const replies = await stores.timelines.scanReplies(parent, { direction: "forward", limit: 1 });
  // Unlike a removal, this spares a reply that arrives meanwhile.
  if (replies.length === 0) await stores.comments.erase(tenant, parent.id, (placeholder) => placeholder, act);
}
