import { type Caller, type Comment, CommentThreadPolicy, EditPolicy, forbidden } from "@threadline/domain";
import type { Context } from "../ports.ts";
import type { CommentRef } from "./get-comment.ts";
import { mentionsInText } from "./mentions-in-text.ts";
import { updateComment } from "./update-comment.ts";

export interface EditComment extends CommentRef {
  body: string;
  mentions?: string[];
  version?: number;
}

export async function editComment(context: Context, caller: Caller, input: EditComment): Promise<Comment> {
  const body = CommentThreadPolicy.assertBody(input.body);
  const edit = { ...input, body, mentionsInText: input.mentions ? [] : await mentionsInText(context, caller, body) };
  return updateComment(context, caller, input.id, (comment) => {
    if (!EditPolicy.canEdit(comment, caller)) throw forbidden("Only its author can edit a comment.");
    return EditPolicy.apply(comment, edit, context.clock.now());
  });
}
