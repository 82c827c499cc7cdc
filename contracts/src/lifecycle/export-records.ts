import { type TObject, type TProperties, Type } from "@sinclair/typebox";
import { FOLLOW_STATES, LIMITS, NOTIFICATION_KINDS } from "@threadline/domain";
import { Comment } from "../comments/comment.ts";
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

const RECORDS: Record<string, TProperties> = {
  header: { version, workspace: Type.String(), exportedAt: Time, head: count, comments: count },
  bar: { key: id, deactivated: Type.Boolean(), erasedAt: Type.Optional(Time) },
  member: { ...Member.properties, asOf: count },
  resource: description,
  comment: {
    ...comment,
    id,
    parentId: Type.Optional(id),
    mentions: Type.Optional(Type.Array(Subject, { maxItems: LIMITS.mentions })),
    version,
    seq: Type.Optional(count),
    revisions: Type.Optional(Type.Array(Fields({ version, body: Text(LIMITS.bodyLength), createdAt: Time }))),
  },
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
  reaction: { commentId: id, emoji: Type.String() },
  end: { records: count },
};

/** The schema of each line of an export, by its `type`. */
export const exportRecords: ReadonlyMap<string, TObject> = new Map(
  Object.entries(RECORDS).map(([type, fields]) => [type, Fields({ type: Type.Literal(type), ...fields })]),
);

export const ImportQuery = Fields({ dryRun: Type.Optional(Type.Boolean()) });
