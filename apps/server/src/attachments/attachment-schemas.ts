import { Type } from "@sinclair/typebox";
import { Attachment, Fields, OneOf, UploadQuery } from "@threadline/contracts";
import { ATTACHMENT_VARIANTS } from "@threadline/domain";
import { whoMay } from "../http/operation-schema.ts";
import { RawAnswer } from "../http/route-schemas.ts";

const BYTES = "application/octet-stream";

const tags = ["attachments"];
const params = Fields({ id: Type.String({ description: "The attachment's id." }) });
const variant = Type.Optional(OneOf(ATTACHMENT_VARIANTS, { description: "An image also has a small `preview`." }));
const response = { 200: RawAnswer("The file.", BYTES), 206: RawAnswer("The range that was asked for.", BYTES) };

export const uploadSchema = {
  operationId: "uploadAttachment",
  summary: "Upload a file, to attach it to a comment",
  description: whoMay("comments:write"),
  tags,
  consumes: [BYTES],
  querystring: UploadQuery,
  body: Type.Unknown({ description: "The file's bytes, under any content type." }),
  response: { 201: Attachment },
};

export const downloadSchema = {
  operationId: "downloadAttachment",
  summary: "Download a file",
  description: whoMay("comments:read"),
  tags,
  params,
  querystring: Fields({ variant }),
  response,
};

export const linkSchema = {
  operationId: "followAttachmentLink",
  summary: "Download a file by a link from POST /attachments/links",
  tags,
  security: [],
  params,
  querystring: Fields({ key: Type.String({ maxLength: 2_000 }), variant }),
  response,
};
