import { createHmac, timingSafeEqual } from "node:crypto";
import { type AttachmentVariant, type Caller, notFound, storageProblem } from "@threadline/domain";
import type { Context } from "../ports.ts";
import { type OpenFile, openFile, visibleAttachments } from "./read-attachment.ts";
import { type AttachmentRow, attachmentLookups } from "./tables.ts";

const LINK_MS = 5 * 60_000;

interface Link {
  id: string;
  path: string;
  previewPath?: string;
}

export async function createAttachmentLinks(
  context: Context,
  caller: Caller,
  { ids }: { ids: string[] },
): Promise<{ links: Link[]; expiresAt: string }> {
  // The database's time, because another server may be asked for the file.
  const [rows, { now }] = await Promise.all([
    visibleAttachments(context, caller, ids),
    context.stores.tables.load(caller.workspace, []),
  ]);
  const expires = Date.parse(now) + LINK_MS;
  const workspace = Buffer.from(caller.workspace).toString("base64url");
  const links = rows.map((row) => {
    const path = `/attachments/${row.id}/content?key=${workspace}.${expires}.${signatureOf(row, String(expires))}`;
    return { id: row.id, path, previewPath: row.previewId && `${path}&variant=preview` };
  });
  return { links, expiresAt: new Date(expires).toISOString() };
}

export async function openLinkedAttachment(
  context: Context,
  { id, key, variant }: { id: string; key: string; variant?: AttachmentVariant },
): Promise<OpenFile & { secondsLeft: number }> {
  const [encoded = "", expires = "", signature = ""] = key.split(".");
  const workspace = Buffer.from(encoded, "base64url").toString();
  const lookups = storageProblem(workspace) ? [] : attachmentLookups([id]);
  if (lookups.length > 0) {
    const { rows, now, counter } = await context.stores.tables.load(workspace, lookups);
    const row = rows[0]?.[0] as AttachmentRow | undefined;
    const msLeft = Number(expires) - Date.parse(now);
    if (row && !counter?.isDeleted && msLeft > 0 && isSame(signature, signatureOf(row, expires))) {
      return { ...openFile(context, workspace, row, variant), secondsLeft: Math.floor(msLeft / 1000) };
    }
  }
  throw notFound("This link has expired, or its file has been deleted.");
}

function signatureOf({ linkKey }: AttachmentRow, expires: string): string {
  return createHmac("sha256", linkKey).update(expires).digest("base64url");
}

function isSame(given: string, expected: string): boolean {
  const [a, b] = [Buffer.from(given), Buffer.from(expected)];
  return a.length === b.length && timingSafeEqual(a, b);
}
