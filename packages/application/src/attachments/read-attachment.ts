import {
  AttachmentPolicy,
  type AttachmentVariant,
  type Caller,
  notFound,
  type ThreadlineError,
} from "@threadline/domain";
import type { Context } from "../ports.ts";
import { type ByteRange, PREVIEW_TYPE } from "./attachment-ports.ts";
import { storeAt } from "./places.ts";
import { type AttachmentRow, attachmentLookups } from "./tables.ts";

/** One copy of an attachment, ready to be served. */
export interface OpenFile {
  workspace: string;
  name: string;
  type: string;
  size: number;
  isImage: boolean;
  /** The same only for the same bytes. */
  tag: string;
  read(range?: ByteRange): AsyncIterable<Uint8Array>;
}

export async function openAttachment(
  context: Context,
  caller: Caller,
  { id, variant }: { id: string; variant?: AttachmentVariant },
): Promise<OpenFile> {
  const [row] = await visibleAttachments(context, caller, [id]);
  if (!row) throw attachmentNotFound();
  return openFile(context, caller.workspace, row, variant);
}

export async function visibleAttachments(context: Context, caller: Caller, ids: string[]): Promise<AttachmentRow[]> {
  const { access } = context;
  const rows = await context.read(caller.workspace).getAll(attachmentLookups(ids));
  const roles = await access.rolesOn(await access.viewerOf(caller), rows);
  return rows.filter((row, index) => roles[index] && AttachmentPolicy.canSee(row, caller.subject));
}

export function openFile(
  context: Pick<Context, "stores" | "attachments">,
  workspace: string,
  row: AttachmentRow,
  variant: AttachmentVariant = "original",
): OpenFile {
  const [id, size, type] =
    variant === "original" ? [row.fileId, row.size, row.type] : [row.previewId, row.previewSize, PREVIEW_TYPE];
  if (id === undefined || size === undefined) throw notFound("Only an image has a preview.");
  return {
    workspace,
    name: row.name,
    type,
    size,
    isImage: row.previewId !== undefined,
    tag: id,
    async *read(range = { start: 0, end: size - 1 }) {
      if (range.start <= range.end) yield* storeAt(context, row.place).read(workspace, id, range);
    },
  };
}

export function attachmentNotFound(): ThreadlineError {
  return notFound("Attachment not found.");
}
