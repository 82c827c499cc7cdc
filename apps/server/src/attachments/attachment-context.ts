import type { Static } from "@sinclair/typebox";
import type { AttachmentContext } from "@threadline/application";
import { MEGABYTE } from "@threadline/domain";
import { WorkspaceTurns } from "../workspace-turns.ts";
import type { AttachmentSettings } from "./attachment-settings.ts";
import { openIntake } from "./intake/open-intake.ts";
import { createS3FileStore } from "./s3/s3-file-store.ts";

export function createAttachmentContext(
  settings: Static<typeof AttachmentSettings>,
  wakeSweep: () => void,
): AttachmentContext {
  // A view waits for its workspace's uploads to be decoded, so no other workspace may wait for it.
  const views = new WorkspaceTurns(Number.POSITIVE_INFINITY);
  return {
    limits: {
      fileBytes: settings.attachmentMegabytes * MEGABYTE,
      workspaceBytes: settings.attachmentQuotaMegabytes * MEGABYTE,
    },
    s3: settings.s3 && createS3FileStore(settings.s3),
    openIntake,
    viewInTurn: (workspace, view) => views.take(workspace, view),
    wakeSweep,
  };
}
