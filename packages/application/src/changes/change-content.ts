import {
  type Change,
  type Comment,
  commentSeenBy,
  type GroupName,
  isSameResource,
  type Member,
  ReactionPolicy,
  type ResourceRef,
  type Viewer,
} from "@threadline/domain";
import { commentOf, comments, replyCounts } from "../comments/tables.ts";
import { getMembers } from "../members/get-members.ts";
import { groupsBehind, subjectsBehind } from "../members/names-behind.ts";
import { withoutStrangers } from "../members/strangers.ts";
import type { Context } from "../ports.ts";
import { lateReactions } from "../reactions/late-reactions.ts";

export type Inclusion = "comment" | "unreadCount";

/** What a change is about, as it is now. The log holds none of this. */
export interface ChangeContent {
  comment?: Comment;
  members?: Member[];
  groups?: GroupName[];
  replyCount?: number;
  unreadCount?: number;
}

export interface ContentRequest {
  viewer: Viewer;
  /** Those whose content they have asked for. Whether they may see them is checked afterwards. */
  changes: Change[];
}

/** Readers to whom one change looks the same get the same object, so that it can be written once. */
export type ContentOf = (viewer: Viewer, change: Change) => ChangeContent | undefined;

/** Says what this change can bring to this reader. */
export function inclusionOf({ kind, commentId, recipient }: Change, reader: string): Inclusion | undefined {
  if (kind === "access.changed") return (recipient ?? reader) === reader ? "unreadCount" : undefined;
  if (kind === "notification.created" || kind === "inbox.changed")
    return recipient === reader ? "unreadCount" : undefined;
  return commentId !== undefined && recipient === undefined && kind !== "comment.deleted" ? "comment" : undefined;
}

/** Loads for any number of one workspace's readers in a few queries. */
export async function loadContent(context: Context, workspace: string, requests: ContentRequest[]): Promise<ContentOf> {
  const commentIds = new Set<string>();
  const rootIds = new Set<string>();
  const readers = new Set<Viewer>();
  const recipients = new Set<Viewer>();
  for (const { viewer, changes } of requests) {
    for (const { recipient, commentId, parentId } of changes) {
      if (recipient !== undefined || commentId === undefined) recipients.add(viewer);
      else {
        commentIds.add(commentId);
        rootIds.add(parentId ?? commentId);
        readers.add(viewer);
      }
    }
  }
  const [commentFor, unread] = await Promise.all([
    loadComments(context, workspace, [...commentIds], [...rootIds], [...readers]),
    recipients.size > 0 ? context.stores.notifications.countUnread(workspace, [...recipients]) : [],
  ]);
  const unreadOf = new Map([...recipients].map((viewer, index) => [viewer, unread[index]]));
  return (viewer, change) =>
    change.recipient === undefined && change.commentId
      ? commentFor(viewer, change)
      : { unreadCount: unreadOf.get(viewer) };
}

async function loadComments(
  context: Context,
  workspace: string,
  ids: string[],
  rootIds: string[],
  readers: Viewer[],
): Promise<ContentOf> {
  const rows = context.read(workspace);
  const found = await rows.load({
    comments: ids.map((id) => comments.byKey({ id })),
    counts: rootIds.map((rootId) => replyCounts.byKey({ rootId })),
  });
  const loaded = found.comments.filter((row) => row !== undefined).map(commentOf);
  const placeOf = new Map(loaded.map(({ id }, index) => [id, index]));
  const replies = new Map(found.counts.map((row) => [row?.rootId, row?.replies]));
  const [profiles, groups, lateEmojisOf, asNamedTo] = await Promise.all([
    getMembers(rows, subjectsBehind(loaded)),
    groupsBehind(rows, loaded),
    lateReactions(
      rows,
      loaded,
      readers.map(({ subject }) => subject),
    ),
    Promise.all(readers.map((reader) => withoutStrangers(context, reader, loaded))),
  ]);
  const profileOf = new Map(profiles.map((member) => [member.subject, member]));
  const namingsOf = new Map(readers.map((reader, index) => [reader, asNamedTo[index]]));
  const common = new Map<Change, ChangeContent>();

  function contentOf(comment: Comment, naming: Comment, viewer: Viewer, late: string[]): ChangeContent {
    const subjects = [...new Set(subjectsBehind([naming]))].sort();
    const named = groups?.filter(({ id }) => naming.mentionedGroups?.includes(id));
    return {
      comment: ReactionPolicy.withOwn(comment, viewer.subject, late),
      members: subjects.flatMap((subject) => profileOf.get(subject) ?? []),
      groups: named?.length ? named : undefined,
      replyCount: replies.get(comment.parentId ?? comment.id) ?? 0,
    };
  }

  return (viewer, change) => {
    const place = placeOf.get(change.commentId as string) ?? loaded.length;
    const comment = loaded[place];
    // An import can give a deleted comment's id to one on a resource that this reader may not see.
    if (!comment || !isSameResource(comment, change as ResourceRef)) return undefined;
    const late = lateEmojisOf(comment, viewer.subject);
    const naming = namingsOf.get(viewer)?.[place] as Comment;
    const shown = commentSeenBy(viewer, comment);
    if (late.length > 0 || naming !== comment || shown !== comment) return contentOf(shown, naming, viewer, late);
    const content = common.get(change) ?? contentOf(comment, naming, viewer, late);
    common.set(change, content);
    return content;
  };
}
