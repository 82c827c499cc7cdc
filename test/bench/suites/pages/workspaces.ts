import { randomUUID } from "node:crypto";
import { COMMENTS_PER_RESOURCE } from "../../workload/comments.ts";
import { type Random, seededRandom } from "../../workload/random.ts";
import { commentBody } from "../../workload/text.ts";

const WORKSPACES = 500;
// With the replies, this gives each person about five notifications.
const SHARE_WITH_MENTIONS = 1 / 20;

export const PEOPLE = Array.from({ length: 20 }, (_, index) => `user-${index}`);

/** A list page shows a badge for each of these. Only the first four have comments. */
export const LISTED_RESOURCE_IDS = Array.from({ length: 50 }, (_, index) => `run-${index}`);
export const RESOURCE_IDS = LISTED_RESOURCE_IDS.slice(0, 4);

export interface Draft {
  resourceId: string;
  parentId: string | undefined;
  author: string;
  body: string;
  mentions: string[];
}

export interface Comment extends Draft {
  id: string;
  createdAt: string;
}

/** Everything is oldest first, and every notification is unread. */
export interface Workspace {
  name: string;
  comments: Comment[];
  threads: Map<string, Comment[]>;
  notifications: { recipient: string; kind: string; comment: Comment }[];
  /** Each person has read one resource up to some comment. */
  markers: Map<string, Comment>;
}

/** What both sides are seeded with, and what their answers are checked against. */
export function generateWorkspaces(): Workspace[] {
  const random = seededRandom(20_240_104);
  return Array.from({ length: WORKSPACES }, (_, index) => generateWorkspace(`team-${index}`, random));
}

/** One time in three, a reply to one of the resource's threads. A mention is in the text, as the composer sends it. */
export function draftComment(workspace: Workspace, resourceId: string, mentionShare: number, random: Random): Draft {
  const threads = workspace.threads.get(resourceId) ?? [];
  const parentId = threads.length > 0 && random.fraction() < 1 / 3 ? random.pick(threads).id : undefined;
  const author = random.pick(PEOPLE);
  const text = commentBody(random);
  if (random.fraction() >= mentionShare) return { resourceId, parentId, author, body: text, mentions: [] };
  const mentioned = random.pick(PEOPLE.filter((person) => person !== author));
  const body = `${`@${mentioned} ${text}`.slice(0, text.length - 1)}.`;
  return { resourceId, parentId, author, body, mentions: [mentioned] };
}

function generateWorkspace(name: string, random: Random): Workspace {
  const threads = new Map(RESOURCE_IDS.map((resourceId) => [resourceId, [] as Comment[]]));
  const workspace: Workspace = { name, comments: [], threads, notifications: [], markers: new Map() };
  for (let round = 0; round < COMMENTS_PER_RESOURCE; round++) {
    for (const resourceId of RESOURCE_IDS) {
      const createdAt = new Date(Date.UTC(2024, 0) + workspace.comments.length * 60_000).toISOString();
      const draft = draftComment(workspace, resourceId, SHARE_WITH_MENTIONS, random);
      const comment = { ...draft, id: randomUUID(), createdAt };
      workspace.notifications.push(...notificationsOf(comment, workspace.comments));
      workspace.comments.push(comment);
      if (!comment.parentId) threads.get(resourceId)?.push(comment);
    }
  }
  for (const person of PEOPLE) workspace.markers.set(person, random.pick(workspace.comments));
  return workspace;
}

function notificationsOf(comment: Comment, earlier: Comment[]): Workspace["notifications"] {
  const kinds = new Map<string, string>();
  for (const { id, parentId = id, author, mentions } of earlier) {
    if (parentId === comment.parentId) for (const person of [author, ...mentions]) kinds.set(person, "comment_reply");
  }
  for (const person of comment.mentions) kinds.set(person, "comment_mention");
  kinds.delete(comment.author);
  return [...kinds].map(([recipient, kind]) => ({ recipient, kind, comment }));
}
