import { commentBody } from "../../../workload/text.ts";
import type { Scene } from "../case.ts";

/** A new comment of the caller's, edited so many times, and the way to take it back. */
export async function ownComment({ call, resource, random }: Scene, edits = 0) {
  const { id } = await call("createComment", { ...resource.ref, body: commentBody(random) });
  for (let edit = 0; edit < edits; edit++) await call("editComment", { id, body: commentBody(random) });
  return { id, undo: () => call("deleteComment", { id }) };
}
