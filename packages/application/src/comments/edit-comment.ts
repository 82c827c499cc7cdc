import {
  applyEdit,
  type Caller,
  CommentThreadPolicy,
  commentSeenBy,
  EditPolicy,
  editWithHiddenMentions,
  forbidden,
  type ResourceRef,
} from "@threadline/domain";
import { writeOnComment } from "../access/write-on.ts";
import { findPrompts, takeAgentTurn } from "../agents/agent-turns.ts";
import { setAttachments } from "../attachments/set-attachments.ts";
import { joinThread, leaveThread, participantsOf } from "../notifications/participants.ts";
import type { Context } from "../ports.ts";
import { ownReactionsIn } from "../reactions/own-reactions.ts";
import { type CommentRef, findVisible } from "./get-comment.ts";
import { admissibleHidden } from "./hidden-mentions.ts";
import { earlierMentionsIn, mentionLookups, namedIn, sortMentions } from "./mentions.ts";
import { commentOf, comments, revisions, withComment } from "./tables.ts";
import { asAnsweredTo, noteMissed, overdueAmong, type PostedComment, withUnreachable } from "./unreachable.ts";

export interface EditComment extends CommentRef {
  body: string;
  mentions?: string[];
  attachments?: string[];
  version?: number;
}

export async function editComment(context: Context, caller: Caller, input: EditComment): Promise<PostedComment> {
  const body = input.body.trim() && CommentThreadPolicy.assertBody(input.body);
  const findResource = async (): Promise<ResourceRef> => (await findVisible(context, caller, input)).comment;
  const { named, hidden } = await namedIn(context, caller, { body, mentions: input.mentions }, findResource);
  const everybody = [...named, ...hidden];
  const prompts = caller.agent && everybody.length > 0 ? await findPrompts(context, caller) : undefined;

  const needs = { id: input.id, permission: "comments:write", mentioned: everybody } as const;
  const edited = await writeOnComment(context, caller, needs, mentionLookups(everybody), async (found, tx, viewer) => {
    const row = found.comment;
    if (!EditPolicy.canEdit(row, caller)) throw forbidden("Only its author can edit a comment.");
    const attachments = input.attachments ? await setAttachments(tx, row, input.attachments) : row.attachments;
    // Only now is it known whether the comment may be without text.
    CommentThreadPolicy.assertBody(body, attachments);
    // The edit is decided on what its author sees, so that nothing in the answer can depend on a hidden mention.
    const seen = commentSeenBy(viewer, (await ownReactionsIn(tx, caller.subject, [row]))(commentOf(row)));
    const before = { ...seen, hiddenMentions: undefined };
    const sorted = await sortMentions(tx, viewer, row, named, found, before);
    const overdue = await overdueAmong(tx, row, [...new Set([...(row.mentions ?? []), ...sorted.mentions])]);
    const inText = earlierMentionsIn(context, before, body, named);
    const isListGiven = input.mentions !== undefined;
    const edit = { body, attachments, version: input.version, ...sorted, ...inText, overdue, isListGiven };
    const shown = applyEdit(before, edit, tx.now);
    if (!shown) return withUnreachable(tx, before);

    const { mentioned: mentions, mentionedGroups } = shown.change;
    const ownPrompts = prompts && { mention: prompts.mention, previous: row };
    if (ownPrompts && (mentions || mentionedGroups)) {
      shown.comment.agentTurn = await takeAgentTurn(tx, ownPrompts, { author: row.author, mentions, mentionedGroups });
    }
    // No list can name what its author does not see, so those follow the text alone.
    const unseen = row.hiddenMentions?.filter((subject) => !before.mentions?.includes(subject)) ?? [];
    const written = unseen.length > 0 ? earlierMentionsIn(context, row, body, everybody).inNewText : [];
    const staying = unseen.filter((subject) => written.includes(subject));
    const added = hidden.length > 0 ? await admissibleHidden(tx, hidden, shown.comment, ownPrompts) : [];
    const update = editWithHiddenMentions(row, shown, [...staying, ...added], overdue);

    const mentioned = update.change.mentioned ?? [];
    const unmentioned = row.mentions?.filter((subject) => !update.comment.mentions?.includes(subject)) ?? [];
    const threadId = row.parentId ?? row.id;
    const participants = await tx.getAll(participantsOf(row.resourceKey, threadId, [...mentioned, ...unmentioned]));
    tx.insert(revisions, { commentId: row.id, ...EditPolicy.revisionOf(row) });
    // The author's own late reactions are for the answer alone.
    tx.put(comments, withComment(row, { ...update.comment, reactions: row.reactions }));
    joinThread(tx, row, mentioned, tx.append(update.change), participants);
    leaveThread(tx, row, unmentioned, participants);
    const posted = await withUnreachable(tx, update.comment);
    noteMissed(tx, posted, mentioned, overdue);
    return posted;
  });
  return asAnsweredTo(context, caller, edited);
}
