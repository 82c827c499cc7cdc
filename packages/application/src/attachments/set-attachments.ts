import { type Attachment, AttachmentPolicy, type Comment, type ResourceRef } from "@threadline/domain";
import type { Write } from "../writer/write.ts";
import { discardAttachments } from "./discard-attachments.ts";
import { attachmentLookups, attachmentOf, attachments, files, filesOf } from "./tables.ts";

type Carrier = ResourceRef & Pick<Comment, "id" | "author" | "attachments">;

/** Makes these the files of a comment, as part of the write that posts or edits it. Returns what it then says of them. */
export async function setAttachments(tx: Write, comment: Carrier, ids: string[]): Promise<Attachment[] | undefined> {
  const before = new Map(comment.attachments?.map((attachment) => [attachment.id, attachment]));
  const rows = await tx.getAll(attachmentLookups([...before.keys(), ...ids]));
  const dropped = rows.filter(({ id, commentId }) => commentId === comment.id && !ids.includes(id));
  discardAttachments(tx, dropped);

  const described = [...new Set(ids)].map((id) => {
    const kept = before.get(id);
    if (kept) return kept;
    const found = rows.find((row) => row.id === id);
    const row = AttachmentPolicy.assertAttachable(id, found, comment);
    tx.put(attachments, { ...row, commentId: comment.id, expiresAt: undefined });
    for (const file of filesOf(row, undefined)) tx.put(files, file);
    return attachmentOf(row);
  });
  return described.length > 0 ? described : undefined;
}
