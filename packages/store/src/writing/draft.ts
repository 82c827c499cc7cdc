import type { Attachment, Comment } from "@threadline/client";
import type { Anchor, Metadata, ResourceRef } from "@threadline/domain";
import { replaceMentions } from "@threadline/markdown";
import type { DraftFile } from "../files/upload.ts";

/** What somebody is writing. The text is the Markdown source, with `@subject` for whoever was picked. */
export interface Draft {
  text: string;
  /** Those who were picked, so that they can be shown by name. */
  people: [name: string, subject: string][];
  /** For an edit, the version of the comment that it began from. */
  version?: number | undefined;
  /** The files that it adds. */
  files?: DraftFile[] | undefined;
  /** For an edit, the ids of the comment's files that it takes out. */
  dropped?: string[] | undefined;
}

/** A new comment on a resource, a reply in the thread `threadId`, or an edit of the comment `commentId`. */
export interface DraftPlace extends ResourceRef {
  threadId?: string | undefined;
  commentId?: string | undefined;
  /** What a new thread is about. Each anchor has a draft of its own. */
  anchor?: Anchor | undefined;
  /** Posted with the comment. New threads with other values have other drafts. */
  metadata?: Metadata | undefined;
}

export const EMPTY_DRAFT: Draft = { text: "", people: [] };

export function isEmpty({ text, files, dropped }: Draft): boolean {
  return !text && !files?.length && !dropped;
}

/** The files of a comment that an edit leaves in it. */
export function keptFiles({ attachments = [] }: Pick<Comment, "attachments">, { dropped }: Draft): Attachment[] {
  return attachments.filter(({ id }) => !dropped?.includes(id));
}

export function toDraft(written: string | Draft): Draft {
  return typeof written === "string" ? { text: written, people: [] } : written;
}

/** Where an edit starts. Its mentions are spelt as a pick would spell them. */
export function draftOf({ body, version }: Comment, names: ReadonlyMap<string, string>): Draft {
  const text = replaceMentions(body, names, (subject) => `@${subject}`);
  return { text, people: [...names].map(([subject, name]) => [name, subject]), version };
}

/** The names of those who were picked, as `renderMarkdown` takes them. */
export function namesIn({ people }: Pick<Draft, "people">): Map<string, string> {
  return new Map(people.map(([name, subject]) => [subject, name]));
}
