import { type Attachment, type Caller, invalidField } from "@threadline/domain";
import type { Context } from "../ports.ts";
import { PREVIEW_TYPE } from "./attachment-ports.ts";
import { attachmentNotFound, type OpenFile, openFile, visibleAttachments } from "./read-attachment.ts";
import { attachmentOf } from "./tables.ts";
import { type UploadAttachment, uploadAttachment } from "./upload-attachment.ts";

// Models scale a larger image down to about this.
const SIDE_FOR_A_MODEL = 1_568;
const TEXT_BYTES_PER_CALL = 32 * 1024;

interface Viewed {
  attachment: Attachment;
  image?: { mimeType: string; data: string };
  text?: string;
  nextOffset?: number;
}

export async function attachFile(
  context: Context,
  caller: Caller,
  { text, base64, ...upload }: UploadAttachment & { text?: string; base64?: string },
): Promise<Attachment> {
  if ((text === undefined) === (base64 === undefined))
    throw invalidField("text", "or base64 is required, but not both");
  // Node would pass over what is not base64, and so store other bytes than were meant.
  if (base64 && !/^[\w+/\s-]*={0,2}$/.test(base64.trimEnd())) throw invalidField("base64", "must be plain base64");
  const bytes = Buffer.from(text ?? base64 ?? "", text === undefined ? "base64" : "utf8");
  return uploadAttachment(context, caller, upload, { size: bytes.length, chunks: () => [bytes] });
}

export async function viewAttachment(
  context: Context,
  caller: Caller,
  { id, offset = 0 }: { id: string; offset?: number },
): Promise<Viewed> {
  const [row] = await visibleAttachments(context, caller, [id]);
  if (!row) throw attachmentNotFound();
  const file = openFile(context, caller.workspace, row);
  const attachment = attachmentOf(row);
  if (file.isImage) {
    return { attachment, image: await context.attachments.viewInTurn(file.workspace, () => imageIn(context, file)) };
  }
  return { attachment, ...(file.type.startsWith("text/") && (await textIn(file, offset))) };
}

async function imageIn({ attachments }: Context, file: OpenFile): Promise<Viewed["image"]> {
  const intake = await attachments.openIntake(file.workspace);
  try {
    for await (const chunk of file.read()) await intake.append(chunk);
    const { image } = await intake.inspect(SIDE_FOR_A_MODEL);
    return image && { mimeType: PREVIEW_TYPE, data: (await whole(image.preview.chunks())).toString("base64") };
  } finally {
    await intake.close();
  }
}

async function textIn(file: OpenFile, start: number): Promise<Pick<Viewed, "text" | "nextOffset">> {
  const bytes = await whole(file.read({ start, end: Math.min(start + TEXT_BYTES_PER_CALL, file.size) - 1 }));
  if (start + bytes.length >= file.size) return { text: bytes.toString() };
  // The last character may be divided, so it is left for the next call.
  const end = bytes.findLastIndex((byte) => (byte & 0xc0) !== 0x80);
  return { text: bytes.toString("utf8", 0, end), nextOffset: start + end };
}

async function whole(chunks: AsyncIterable<Uint8Array>): Promise<Buffer> {
  const pieces: Uint8Array[] = [];
  for await (const chunk of chunks) pieces.push(chunk);
  return Buffer.concat(pieces);
}
