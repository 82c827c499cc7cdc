import { type Static, type TString, Type } from "@sinclair/typebox";
import { Fields } from "@threadline/contracts";
import { HttpUrl, Text, WholeNumber } from "../setting-types.ts";

/** Refused here, because the error for a header that cannot be sent would quote it. */
function HeaderText(variable: string): TString {
  return Text(variable, { pattern: "^[!-~]+$", rule: "must be ASCII text without spaces", writeOnly: true });
}

const S3Settings = Fields(
  {
    url: HttpUrl("THREADLINE_S3_URL", {
      format: "base-url",
      rule: "must be a bucket's URL, such as https://s3.example.com/bucket, with no password or query",
    }),
    accessKeyId: HeaderText("THREADLINE_S3_ACCESS_KEY_ID"),
    secretAccessKey: Text("THREADLINE_S3_SECRET_ACCESS_KEY", { writeOnly: true }),
    sessionToken: Type.Optional(HeaderText("THREADLINE_S3_SESSION_TOKEN")),
    region: Type.Optional(HeaderText("THREADLINE_S3_REGION")),
  },
  { rule: "must be an object with url, accessKeyId and secretAccessKey", writeOnly: true },
);

export type S3Settings = Static<typeof S3Settings>;

export const attachmentSettings = {
  attachmentMegabytes: WholeNumber("THREADLINE_ATTACHMENT_MB", 1, 1_024, 25),
  attachmentQuotaMegabytes: WholeNumber("THREADLINE_ATTACHMENT_QUOTA_MB", 0, 1e9, 10_240),
  s3: Type.Optional(S3Settings),
};

export const AttachmentSettings = Type.Object(attachmentSettings);
