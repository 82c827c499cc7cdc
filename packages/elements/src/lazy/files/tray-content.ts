import type { Attachment } from "@threadline/client";
import type { DraftFile } from "@threadline/store";

export interface TrayContent {
  files: DraftFile[] | undefined;
  /** The files that an edited comment has already. The key of each is its id. */
  kept?: Attachment[];
  /** Absent once it is too late for that. */
  remove: ((key: string) => void) | undefined;
  /** An unsent comment has one button to retry all of it. */
  isUnsent?: boolean;
}
