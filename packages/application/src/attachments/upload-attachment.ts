import { type Attachment, AttachmentPolicy, type Caller, type ResourceRef } from "@threadline/domain";
import { writeOn } from "../access/write-on.ts";
import type { Context } from "../ports.ts";
import type { Reader } from "../storage/reader.ts";
import { insertAttachment, storeAttachment } from "./store-attachment.ts";
import { attachmentOf, attachments, USAGE } from "./tables.ts";

const UNSENT_MS = 48 * 3_600_000;

export interface UploadAttachment extends ResourceRef {
  name: string;
}

export interface IncomingFile {
  /** As the sender declared it, if they did. */
  size?: number;
  /** Called only once the upload is allowed. */
  chunks(): AsyncIterable<Uint8Array> | Iterable<Uint8Array>;
}

export async function uploadAttachment(
  context: Context,
  caller: Caller,
  { resourceType, resourceId, name }: UploadAttachment,
  incoming: IncomingFile,
): Promise<Attachment> {
  const { workspace, subject: uploader } = caller;
  const { limits, openIntake } = context.attachments;
  const resource = { resourceType, resourceId };
  const needs = { resource, permission: "comments:write" } as const;
  AttachmentPolicy.assertName(name);

  // This writes nothing. It refuses before the body is read what the last write would refuse after.
  const usedBytes = await writeOn(context, caller, needs, { usage: USAGE }, ({ usage }) => usage?.bytes ?? 0);
  const assertRoomFor = (size: number): void => {
    AttachmentPolicy.assertSize(size, limits);
    AttachmentPolicy.assertWithinQuota(size, usedBytes, limits);
  };
  assertRoomFor(incoming.size ?? 0);
  await assertFewUnsent(context.read(workspace), uploader);

  const intake = await openIntake(workspace);
  try {
    let size = 0;
    for await (const chunk of incoming.chunks()) {
      size += chunk.length;
      assertRoomFor(size);
      await intake.append(chunk);
    }
    const draft = { ...resource, id: context.ids.next(), name, uploader };
    return await storeAttachment(context, workspace, draft, intake, (row) =>
      writeOn(context, caller, needs, { usage: USAGE }, async (_found, tx) => {
        await assertFewUnsent(tx, uploader);
        const expiresAt = new Date(Date.parse(tx.now) + UNSENT_MS).toISOString();
        await insertAttachment(context, tx, { ...row, expiresAt });
        return attachmentOf(row);
      }),
    );
  } finally {
    await intake.close();
  }
}

async function assertFewUnsent(rows: Reader, uploader: string): Promise<void> {
  const [unsent] = await rows.countBy(attachments, { uploader, expiresAt: { isSet: true } }, []);
  AttachmentPolicy.assertFewUnsent(unsent?.count ?? 0);
}
