import { type TObject, type TProperties, Type } from "@sinclair/typebox";
import { FOLLOW_STATES, GRANT_ROLES, LIMITS, NOTIFICATION_KINDS, ROLES } from "@threadline/domain";
import { AccessList, WorkspaceSettings } from "../access/access-operations.ts";
import { Group, GroupId } from "../access/group.ts";
import { Comment, Reaction } from "../comments/comment.ts";
import { preferenceFields } from "../digests/digest-operations.ts";
import { GitHubId } from "../github/github-shapes.ts";
import { Member } from "../members/member-operations.ts";
import { Fields } from "../operation.ts";
import { CommentableResource } from "../resources/commentable-resource.ts";
import { description } from "../resources/resource-operations.ts";
import { OneOf, Subject, Text, Time } from "../scalars.ts";
import { activityFields } from "../timelines/timeline.ts";

const count = Type.Integer({ minimum: 0, maximum: 2 ** 50 });
const version = Type.Integer({ minimum: 1, maximum: 2 ** 30 });
const id = Type.String({ pattern: "^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$" });
const resource = CommentableResource.properties;
const { tenant: _, ...comment } = Comment.properties;

const revision = { version, body: Type.String({ maxLength: LIMITS.bodyLength }), createdAt: Time };

const RECORDS = {
  header: {
    version,
    workspace: Type.String(),
    exportedAt: Time,
    head: count,
    headTag: Type.Optional(Type.Integer({ minimum: 0, maximum: 2 ** 31 - 1 })),
    comments: count,
  },
  memberStatus: {
    key: id,
    deactivated: Type.Boolean(),
    erasedAt: Type.Optional(Time),
    wasGuest: Type.Optional(Type.Boolean()),
  },
  member: { ...Member.properties, asOf: count },
  group: Group.properties,
  groupMember: { groupId: GroupId, subject: Subject },
  settings: WorkspaceSettings.properties,
  guest: {
    subject: Subject,
    bySync: Type.Boolean(),
    byToken: Type.Boolean(),
    claimedNames: Type.Array(Type.String(), { maxItems: 20_000 }),
    claimedPrefixes: Type.Array(Type.String(), { maxItems: 20_000 }),
    asOf: count,
  },
  access: { ...AccessList.properties, isInherited: Type.Optional(Type.Literal(true)) },
  grant: { ...resource, subject: Subject, role: OneOf(GRANT_ROLES) },
  privateResource: resource,
  resource: description,
  comment: {
    ...comment,
    id,
    parentId: Type.Optional(id),
    mentions: Type.Optional(Type.Array(Subject, { maxItems: LIMITS.mentions })),
    hiddenMentions: Type.Optional(Type.Array(Subject, { maxItems: LIMITS.mentions })),
    version,
    seq: Type.Optional(count),
    imported: Type.Optional(Type.Literal(true)),
    reactions: Type.Array(Fields({ ...Reaction.properties, count: Type.Optional(count) }), {
      maxItems: LIMITS.emojiPerComment,
    }),
    // Version 1 has them here.
    revisions: Type.Optional(Type.Array(Fields(revision))),
  },
  revision: { commentId: id, ...revision },
  attachment: {
    id,
    commentId: id,
    offset: count,
    size: count,
    base64: Type.String(),
    deleted: Type.Optional(Type.Literal(true)),
  },
  reaction: { commentId: id, emoji: Type.String(), subject: Type.Optional(Subject) },
  activity: { id, ...activityFields, occurredAt: Time, seq: count },
  marker: { ...resource, subject: Subject, commentId: id },
  follow: { ...resource, subject: Subject, threadId: Type.Optional(id), state: OneOf(FOLLOW_STATES) },
  notification: {
    seq: count,
    recipient: Subject,
    commentId: id,
    kind: OneOf(NOTIFICATION_KINDS),
    createdAt: Time,
    readAt: Type.Optional(Time),
  },
  tokenLimits: { hasClaims: Type.Boolean(), hasViewers: Type.Boolean() },
  contact: {
    subject: Subject,
    ...preferenceFields,
    email: Type.Optional(Type.String()),
    emailAsOf: count,
    token: Type.Optional(
      Fields({
        role: OneOf(ROLES),
        guest: Type.Optional(Type.Literal(true)),
        resources: Type.Optional(Type.Array(Type.String(), { maxItems: 20_000 })),
      }),
    ),
    tokenAsOf: count,
  },
  githubLink: { ...resource, item: Type.String({ pattern: "^\\d{1,16}/\\d{1,16}$" }) },
  githubEvent: {
    id: Text(200),
    event: Text(120),
    status: OneOf(["applied", "ignored", "pending"]),
    repositoryId: Type.Optional(GitHubId),
    receivedAt: Time,
    retryAt: Type.Optional(Time),
    errors: Type.Array(Fields({ at: Time, message: Type.String() })),
    payload: Type.String({ contentMediaType: "application/json" }),
  },
  githubMirror: {
    removed: Type.Array(GitHubId),
    deliveries: Fields({ applied: count, duplicate: count, ignored: count, pending: count, quarantined: count }),
  },
  end: { records: count },
} satisfies Record<string, TProperties>;

/** The schema of each line of an export, by its `type`. */
export const exportRecords = Object.fromEntries(
  Object.entries(RECORDS).map(([type, fields]) => [type, Fields({ type: Type.Literal(type), ...fields })]),
) as unknown as Record<keyof typeof RECORDS, TObject>;
