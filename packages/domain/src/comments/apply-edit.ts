import type { Attachment } from "../attachments/attachment.ts";
import { conflict } from "../errors.ts";
import type { Comment } from "./comment.ts";
import { type CommentUpdate, commentUpdate } from "./comment-change.ts";
import { assertMentionedGroups, everyMentionIn, listedMentions, mentionRecipients } from "./mention-recipients.ts";

export interface Edit {
  body: string;
  attachments?: Attachment[];
  /** The version that the author was looking at. */
  version?: number;
  mentions: string[];
  mentionedGroups: string[];
  /** A list that the author gave replaces the comment's mentions. Without one, those from the text follow the text. */
  isListGiven: boolean;
  /** Of the comment's mentions, those that its old text has, and those that the new one has. */
  inOldText: string[];
  inNewText: string[];
  /** Those who could not be reached when the comment mentioned them, and can be now. */
  overdue?: string[];
}

/** It is no part of `EditPolicy`, all of which browsers load. */
export function applyEdit(comment: Comment, edit: Edit, at: string): CommentUpdate | undefined {
  if (edit.version !== undefined && edit.version !== comment.version) {
    const message = `The comment is at version ${comment.version}, not ${edit.version}. data.comment has it as it is now.`;
    throw conflict(message, { comment });
  }
  const listed = edit.isListGiven ? [...edit.mentions, ...edit.mentionedGroups] : listedIn(comment, edit.inOldText);
  const staying = edit.isListGiven ? [] : [...listed, ...edit.inNewText];
  const people = edited(comment.mentions, staying, edit.mentions);
  const groups = edited(comment.mentionedGroups, staying, edit.mentionedGroups);
  const dropsMentions = people.hasLost || groups.hasLost;
  const toTell = people.all.filter((subject) => people.added.includes(subject) || edit.overdue?.includes(subject));
  const hasSameMentions = !dropsMentions && toTell.length === 0 && groups.added.length === 0;
  const hasSameFiles = idsOf(edit.attachments) === idsOf(comment.attachments);
  if (edit.body === comment.body && hasSameMentions && hasSameFiles) return undefined;

  const fields = {
    body: edit.body,
    attachments: edit.attachments,
    mentions: mentionRecipients(people.all, comment.author),
    mentionedGroups: assertMentionedGroups(groups.all),
    listedMentions: listedMentions(listed),
    version: comment.version + 1,
    editedAt: at,
  };
  const update = commentUpdate("comment.edited", comment, fields, { actor: comment.author, at });
  if (toTell.length > 0) update.change.mentioned = toTell;
  if (groups.added.length > 0) update.change.mentionedGroups = groups.added;
  if (dropsMentions) update.change.dropsMentions = true;
  return update;
}

function idsOf(attachments: Attachment[] = []): string {
  return attachments.map(({ id }) => id).join();
}

/** A comment from an older release or export does not say. Then a mention that its text lacks came from a list. */
function listedIn(comment: Comment, inText: string[]): string[] {
  return comment.listedMentions ?? everyMentionIn(comment).filter((name) => !inText.includes(name));
}

function edited(
  before: string[] | undefined,
  staying: string[],
  named: string[],
): { all: string[]; added: string[]; hasLost: boolean } {
  const earlier = before ?? [];
  const all = [...new Set([...earlier.filter((name) => staying.includes(name)), ...named])];
  const added = all.filter((name) => !earlier.includes(name));
  return { all, added, hasLost: earlier.some((name) => !all.includes(name)) };
}
