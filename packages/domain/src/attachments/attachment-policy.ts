import { conflict, invalidField, ThreadlineError } from "../errors.ts";
import { LIMITS } from "../limits.ts";
import { isSameResource, type ResourceRef } from "../resources/resource.ts";
import { assertText } from "../text.ts";

export const MEGABYTE = 1024 * 1024;

export interface AttachmentLimits {
  fileBytes: number;
  workspaceBytes: number;
}

/** Whose a file is, and where it has been posted. */
export interface Upload extends ResourceRef {
  uploader: string;
  commentId?: string;
}

export const AttachmentPolicy = {
  assertName(name: string): void {
    assertText("name", name, LIMITS.fileNameLength);
  },

  assertSize(size: number, { fileBytes }: AttachmentLimits): void {
    if (size <= fileBytes) return;
    const message = `A file may have at most ${fileBytes / MEGABYTE} MB. The server's THREADLINE_ATTACHMENT_MB sets this.`;
    throw new ThreadlineError("PAYLOAD_TOO_LARGE", message, { maxBytes: fileBytes });
  },

  assertWithinQuota(size: number, usedBytes: number, { workspaceBytes }: AttachmentLimits): void {
    if (usedBytes + size <= workspaceBytes) return;
    const message = `This workspace's files may take ${workspaceBytes / MEGABYTE} MB, and have no room for this one. The server's THREADLINE_ATTACHMENT_QUOTA_MB sets this.`;
    throw new ThreadlineError("PAYLOAD_TOO_LARGE", message, { quotaBytes: workspaceBytes });
  },

  assertFewUnsent(unsent: number): void {
    if (unsent < LIMITS.unsentAttachments) return;
    throw conflict(
      `One person may have ${LIMITS.unsentAttachments} files that are not posted yet. Post or delete some.`,
    );
  },

  /** For somebody who may see its resource. */
  canSee({ uploader, commentId }: Upload, subject: string): boolean {
    return commentId !== undefined || uploader === subject;
  },

  /** Every refusal is that for an unknown id, so none says that somebody else's file exists. */
  assertAttachable<Found extends Upload>(
    id: string,
    upload: Found | undefined,
    comment: ResourceRef & { id: string; author: string },
  ): Found {
    const isOwn = upload?.uploader === comment.author && isSameResource(upload, comment);
    if (isOwn && (upload.commentId ?? comment.id) === comment.id) return upload;
    throw invalidField("attachments", "names a file that is not an unsent upload of yours for this resource", { id });
  },
};
