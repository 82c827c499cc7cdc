import { type Static, Type } from "@sinclair/typebox";
import { LIMITS, THREAD_STATUSES } from "@threadline/domain";
import { GroupId } from "../access/group.ts";
import { Anchor, AnchorId, Quote } from "../anchors/anchor.ts";
import { Attachment } from "../attachments/attachment.ts";
import { Fields } from "../operation.ts";
import { CommentableResource } from "../resources/commentable-resource.ts";
import { Described, OneOf, Subject, Text, Time } from "../scalars.ts";

export const CommentId = Type.String({ description: "The comment's id." });

export const Body = Type.String({
  description: `Markdown: up to ${LIMITS.bodyLength} characters. It may be empty only with attachments.`,
});

export const Mentions = Type.Array(Subject, {
  description: `Who to notify: up to ${LIMITS.mentions} subjects and ids of groups. Leave it out to take them from @subject in the body.`,
});

export const Metadata = Type.Unsafe<Record<string, string | number | boolean>>({
  type: "object",
  description: "Your own data: a small flat object.",
  maxProperties: LIMITS.metadataFields,
  propertyNames: Text(LIMITS.metadataKeyLength),
  additionalProperties: { type: ["string", "number", "boolean"], maxLength: LIMITS.metadataValueLength },
});

export const threadFilter = {
  status: Type.Optional(OneOf(THREAD_STATUSES, { description: "Only threads in this state." })),
  anchorId: Type.Optional(Described(AnchorId, "Only threads whose anchor has this id.")),
  metadata: Type.Optional(Described(Metadata, "Only threads with all of these values.")),
};

export const Reaction = Fields({
  emoji: Type.String(),
  count: Type.Integer(),
  subjects: Type.Array(Subject, {
    description: `The first ${LIMITS.reactionSubjects} who gave it, and then the caller if they gave it later.`,
  }),
});

export const Comment = Fields(
  {
    id: Type.String(),
    tenant: Type.String({ description: "The workspace." }),
    ...CommentableResource.properties,
    parentId: Type.Optional(Type.String({ description: "On a reply: the top-level comment of its thread." })),
    author: Subject,
    agent: Type.Optional(Type.Literal(true, { description: "Written by an AI agent." })),
    agentTurn: Type.Optional(
      Type.Integer({
        minimum: 1,
        description: "How many times in a row agents have answered one another, up to here.",
      }),
    ),
    erased: Type.Optional(Type.Literal(true, { description: "A placeholder that holds its thread together." })),
    body: Type.String({ description: "Markdown source." }),
    mentions: Type.Optional(Type.Array(Subject)),
    mentionedGroups: Type.Optional(Type.Array(GroupId, { maxItems: LIMITS.mentionedGroups })),
    listedMentions: Type.Optional(
      Type.Array(Subject, {
        maxItems: LIMITS.mentions + LIMITS.mentionedGroups,
        description: "Those of both that were given as a list. They stay when an edit changes only the text.",
      }),
    ),
    anchor: Type.Optional(Anchor),
    metadata: Type.Optional(Metadata),
    attachments: Type.Optional(Type.Array(Attachment, { minItems: 1, maxItems: LIMITS.attachments })),
    reactions: Type.Array(Reaction),
    version: Type.Integer({ description: "Counts edits, from 1." }),
    editedAt: Type.Optional(Time),
    resolvedBy: Type.Optional(Subject),
    resolvedAt: Type.Optional(Time),
    createdAt: Time,
    updatedAt: Time,
  },
  { title: "Comment" },
);

export type Comment = Static<typeof Comment>;

/** The answer to a create or an edit. */
export const PostedComment = Fields(
  {
    ...Comment.properties,
    unreachable: Type.Optional(
      Type.Array(Subject, { description: "Those mentioned who cannot see the resource, and so are not notified." }),
    ),
  },
  { title: "PostedComment" },
);

const Snippet = Fields({
  text: Type.String({ description: "One line of plain text around the match." }),
  ranges: Type.Array(Fields({ start: Type.Integer(), end: Type.Integer() }), {
    description: "What matched in that text, in UTF-16 code units.",
  }),
});

export const FoundComment = Fields(
  {
    ...Comment.properties,
    snippet: Snippet,
    quote: Quote,
    resourceTitle: Type.Optional(Type.String()),
    resourceUrl: Type.Optional(Type.String()),
  },
  { title: "FoundComment" },
);
