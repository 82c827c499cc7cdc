import { type Static, Type } from "@sinclair/typebox";
import { LIMITS } from "@threadline/domain";
import { Comment } from "../comments/comment.ts";
import { GitHubComment, ItemRef } from "../github/github-shapes.ts";
import { Fields } from "../operation.ts";
import { CommentableResource } from "../resources/commentable-resource.ts";
import { OneOf, Subject, Text, Time } from "../scalars.ts";

export const activityFields = {
  ...CommentableResource.properties,
  kind: Text(LIMITS.activityKindLength, { description: "Your own name for it, such as version_published." }),
  actor: Type.Optional(Subject),
  text: Text(LIMITS.activityTextLength, { description: "Plain text, shown after the actor's name." }),
};

export const Activity = Fields(
  { id: Type.String(), tenant: Type.String(), ...activityFields, occurredAt: Time },
  { title: "Activity" },
);

export type Activity = Static<typeof Activity>;

const repliesCursor = Type.Optional(Type.String({ description: "A cursor for GET /comments/:id/replies." }));

const ThreadEntry = Fields(
  {
    type: Type.Literal("thread"),
    comment: Comment,
    replyCount: Type.Integer(),
    replies: Type.Array(Comment, { description: "Up to 20: the latest, or those around the comment asked for." }),
    previousRepliesCursor: repliesCursor,
    nextRepliesCursor: repliesCursor,
  },
  { title: "ThreadEntry" },
);

const ActivityEntry = Fields({ type: Type.Literal("activity"), activity: Activity }, { title: "ActivityEntry" });

const GitHubCommentEntry = Fields(
  { type: Type.Literal("github_comment"), comment: GitHubComment },
  { title: "GitHubCommentEntry" },
);

const GitHubStateEntry = Fields(
  { type: Type.Literal("github_state"), state: OneOf(["opened", "closed", "merged"]), at: Time, ...ItemRef.properties },
  { title: "GitHubStateEntry" },
);

export const TimelineEntry = Type.Union([ThreadEntry, ActivityEntry, GitHubCommentEntry, GitHubStateEntry]);

export type TimelineEntry = Static<typeof TimelineEntry>;
