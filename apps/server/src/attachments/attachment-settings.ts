import { Type } from "@sinclair/typebox";
import { WholeNumber } from "../setting-types.ts";

export const attachmentSettings = {
  attachmentMegabytes: WholeNumber("THREADLINE_ATTACHMENT_MB", 1, 1_024, 25),
  attachmentQuotaMegabytes: WholeNumber("THREADLINE_ATTACHMENT_QUOTA_MB", 0, 1e9, 10_240),
};

export const AttachmentSettings = Type.Object(attachmentSettings);
