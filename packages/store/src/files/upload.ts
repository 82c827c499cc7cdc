import type { Attachment, ThreadlineError } from "@threadline/client";
import type { ResourceRef } from "@threadline/domain";

/** How a draft or an unsent comment names one of its files. */
export interface DraftFile extends ResourceRef {
  key: string;
  name: string;
  size: number;
}

export type FileKey = Pick<DraftFile, "key">;

export interface Upload extends DraftFile {
  /**
   * One that is "waiting" has failed, and will be tried again. One that has "failed" or was "cancelled" is left to the
   * user. One that is "lost" is neither on the server nor in this browser, so it can only be removed.
   */
  status: "uploading" | "waiting" | "done" | "failed" | "cancelled" | "lost";
  /** From 0 to 1. */
  progress: number;
  attachment?: Attachment | undefined;
  error?: Pick<ThreadlineError, "code" | "message" | "data"> | undefined;
}
