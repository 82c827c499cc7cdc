import { Type } from "@sinclair/typebox";
import { Fields, type Operation } from "../operation.ts";
import { CommentableResource } from "../resources/commentable-resource.ts";
import { Time } from "../scalars.ts";
import { Attachment, FileName } from "./attachment.ts";

const id = Type.String({ description: "The attachment's id." });

export const UploadQuery = Fields({ ...CommentableResource.properties, name: FileName });

const Link = Fields({
  id: Type.String(),
  path: Type.String({ description: "Put the address of this server, with any prefix, before it." }),
  previewPath: Type.Optional(Type.String({ description: "The same for an image's small version." })),
});

/** `POST /attachments` and `GET /attachments/:id` carry bytes, so they are not in the table. */
export const attachmentOperations = {
  createAttachmentLinks: {
    method: "POST",
    path: "/attachments/links",
    readOnly: true,
    summary: "Get links to files that need no token, for five minutes",
    permission: "comments:read",
    input: Fields({ ids: Type.Array(Type.String({ maxLength: 100 }), { maxItems: 200 }) }),
    output: Fields({
      links: Type.Array(Link, { description: "A file that is gone or hidden is left out." }),
      expiresAt: Time,
    }),
  },
  deleteAttachment: {
    method: "DELETE",
    path: "/attachments/:id",
    summary: "Delete an upload of yours that is not posted",
    permission: "comments:read",
    input: Fields({ id }),
  },
  attachFile: {
    method: "POST",
    path: "/attachments/json",
    summary: "Upload a small file inside JSON",
    permission: "comments:write",
    input: Fields({
      ...UploadQuery.properties,
      text: Type.Optional(Type.String({ description: "The content of a text file." })),
      base64: Type.Optional(Type.String({ description: "Or the bytes of any other." })),
    }),
    output: Attachment,
    status: 201,
    tool: {
      name: "attach_file",
      description: "Upload a file of up to 700 kB. Then give its id in attachments to create_comment or edit_comment.",
    },
  },
  viewAttachment: {
    method: "GET",
    path: "/attachments/:id/json",
    summary: "Look at an image, or read a text file, inside JSON",
    permission: "comments:read",
    input: Fields({
      id,
      offset: Type.Optional(Type.Integer({ minimum: 0, description: "To read on in a text file: nextOffset." })),
    }),
    output: Fields({
      attachment: Attachment,
      image: Type.Optional(
        Fields({ mimeType: Type.String(), data: Type.String({ description: "Base64, at a size for a model." }) }),
      ),
      text: Type.Optional(Type.String()),
      nextOffset: Type.Optional(Type.Integer({ description: "Present if the text goes on." })),
    }),
    tool: {
      name: "view_attachment",
      description: "Look at an attached image, or read an attached text file. Other files give only a description.",
    },
  },
} as const satisfies Record<string, Operation>;
