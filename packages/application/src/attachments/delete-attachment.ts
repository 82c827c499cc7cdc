import { type Caller, conflict } from "@threadline/domain";
import type { Context } from "../ports.ts";
import { discardAttachments } from "./discard-attachments.ts";
import { attachmentNotFound, visibleAttachments } from "./read-attachment.ts";
import { attachments } from "./tables.ts";

export async function deleteAttachment(context: Context, caller: Caller, { id }: { id: string }): Promise<void> {
  const visible = await visibleAttachments(context, caller, [id]);
  await context.write(caller, { found: visible.map(attachments.byKey) }, ({ found: [row] }, tx) => {
    if (row?.uploader !== caller.subject) throw attachmentNotFound();
    if (row.commentId) throw conflict("This file has been posted. Edit its comment to take it out.");
    discardAttachments(tx, [row]);
  });
  // This write is not in the log, so nothing else wakes the sweep.
  context.attachments.wakeSweep();
}
