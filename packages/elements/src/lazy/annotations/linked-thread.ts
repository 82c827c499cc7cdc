import type { Client, Comment } from "@threadline/client";
import { isSameResource, type ResourceRef } from "@threadline/domain";

/** The first comment of the thread that a comment is in, if that is anchored on this resource. */
export async function anchoredThreadOf(
  client: Client,
  resource: ResourceRef,
  id: string,
): Promise<Comment | undefined> {
  try {
    const comment = await client.getComment({ id });
    if (!isSameResource(comment, resource)) return undefined;
    const root = comment.parentId ? await client.getComment({ id: comment.parentId }) : comment;
    return root.anchor ? root : undefined;
  } catch {
    // A link to what has gone, or is hidden, leaves the page as it is.
    return undefined;
  }
}
