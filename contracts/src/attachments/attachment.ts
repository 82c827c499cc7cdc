import { type Static, Type } from "@sinclair/typebox";
import { LIMITS } from "@threadline/domain";
import { Fields } from "../operation.ts";
import { Text } from "../scalars.ts";

export const FileName = Text(LIMITS.fileNameLength, { description: "The file's name, such as loss.png." });

export const Attachment = Fields(
  {
    id: Type.String(),
    name: FileName,
    size: Type.Integer({ minimum: 0, description: "In bytes." }),
    type: Type.String({ maxLength: 255, description: "The media type, as told by the bytes." }),
    width: Type.Optional(Type.Integer({ minimum: 1, description: "As shown. Only on an image that a page can show." })),
    height: Type.Optional(Type.Integer({ minimum: 1 })),
  },
  { title: "Attachment" },
);

export type Attachment = Static<typeof Attachment>;

export const AttachmentIds = Type.Array(Type.String({ maxLength: 100 }), {
  maxItems: LIMITS.attachments,
  description: "The ids of your uploads for this resource.",
});
