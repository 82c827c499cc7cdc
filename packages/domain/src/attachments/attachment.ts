/** What a comment says of a file that it carries. */
export interface Attachment {
  id: string;
  name: string;
  size: number;
  /** Told by the bytes, never by the name or by what the uploader said. */
  type: string;
  /** As shown. Only an image that is safe to show in a page has these. */
  width?: number;
  height?: number;
}

export const ATTACHMENT_VARIANTS = ["original", "preview"] as const;

export type AttachmentVariant = (typeof ATTACHMENT_VARIANTS)[number];

export function fileNamesOf({ attachments = [] }: { attachments?: Attachment[] }): string[] {
  return attachments.map(({ name }) => name);
}
