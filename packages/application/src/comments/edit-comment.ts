import {
  type Caller,
  type Comment,
  CommentThreadPolicy,
  EditPolicy,
  forbidden,
  mentionRecipients,
} from "@threadline/domain";
import { stillErased } from "../members/still-erased.ts";
import { statusOf } from "../members/tables.ts";
import { joinThread, participantsOf } from "../notifications/participants.ts";
import type { Context } from "../ports.ts";
import { ownReactionsIn } from "../reactions/own-reactions.ts";
import { assertVisible, type CommentRef } from "./get-comment.ts";
import { mentionsInText } from "./mentions-in-text.ts";
import { commentOf, comments, revisions, withComment } from "./tables.ts";

export interface EditComment extends CommentRef {
  body: string;
  mentions?: string[];
  version?: number;
}

export async function editComment(context: Context, caller: Caller, input: EditComment): Promise<Comment> {
  const body = CommentThreadPolicy.assertBody(input.body);
  const named =
    mentionRecipients(input.mentions ?? (await mentionsInText(context, caller, body)), caller.subject) ?? [];
  const viewer = await context.access.viewerOf(caller);

  const load = { comment: comments.byKey(input), statuses: named.map(statusOf) };
  return context.write(caller, load, async (found, tx) => {
    const row = assertVisible(viewer, found.comment);
    if (!EditPolicy.canEdit(row, caller)) throw forbidden("Only its author can edit a comment.");
    const erased = await stillErased(tx, named, found.statuses);
    const present = named.filter((subject) => !erased.has(subject));
    const edit = { body, version: input.version, mentions: input.mentions && present, mentionsInText: present };
    const before = (await ownReactionsIn(tx, caller.subject, [row]))(commentOf(row));
    const update = EditPolicy.apply(before, edit, tx.now);
    if (!update) return before;

    const mentioned = update.change.mentioned ?? [];
    const participants = await tx.getAll(participantsOf(row.resourceKey, row.parentId ?? row.id, mentioned));
    tx.insert(revisions, { commentId: row.id, ...EditPolicy.revisionOf(row) });
    // The author's own late reactions are for the answer alone.
    tx.put(comments, withComment(row, { ...update.comment, reactions: row.reactions }));
    joinThread(tx, row, mentioned, tx.append(update.change), participants);
    return update.comment;
  });
}
