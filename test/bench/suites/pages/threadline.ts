import assert from "node:assert/strict";
import type { Input, OperationName } from "@threadline/contracts";
import { send, sendForText } from "../../load/http.ts";
import { exchangeOf } from "../../load/operation.ts";
import { tokenFor } from "../../servers/threadline.ts";
import { nameOf, RESOURCE_TYPE as resourceType } from "../../workload/comments.ts";
import { upload } from "../attachments/transfers.ts";
import { INBOX_PAGE, type PageApi, type Person } from "./api.ts";
import { type Comment, PEOPLE, RESOURCE_IDS, type Workspace } from "./workspaces.ts";

const IMPORTS_AT_ONCE = 4;
const ANCHORED_ONE_IN = 10;

export async function seedThreadline(origin: string, workspaces: Workspace[]): Promise<PageApi> {
  const waiting = workspaces.values();
  const importers = Array.from({ length: IMPORTS_AT_ONCE }, async () => {
    for (const workspace of waiting) {
      await importWorkspace(origin, workspace);
      await restrictLastResource(origin, workspace);
      await attachFile(origin, workspace);
    }
  });
  await Promise.all(importers);
  return createApi(workspaces);
}

async function createApi(workspaces: Workspace[]): Promise<PageApi> {
  const tokens = new Map<string, string>();
  for (const { name } of workspaces) {
    for (const subject of PEOPLE) tokens.set(`${name} ${subject}`, await tokenFor(subject, "member", undefined, name));
  }
  const as = <Name extends OperationName>({ workspace, subject }: Person, name: Name, input: Input<Name>) =>
    exchangeOf(tokens.get(`${workspace.name} ${subject}`) as string, name, input);

  return {
    workspaces,
    timeline: (person, resourceId) => as(person, "getTimeline", { resourceType, resourceId, from: "end" }),
    reading: (person, resourceId) => as(person, "getReading", { resourceType, resourceId }),
    inbox: (person) => as(person, "listNotificationThreads", { limit: INBOX_PAGE }),
    counts: (person, resourceIds) => as(person, "countComments", { resourceType, resourceIds, unread: true }),
    post: (person, { resourceId, body, parentId }, idempotencyKey) =>
      as(person, "createComment", { resourceType, resourceId, body, parentId, idempotencyKey }),
    react: (person, id, emoji) => as(person, "addReaction", { id, emoji }),
  };
}

async function importWorkspace(origin: string, { name, comments, notifications, markers }: Workspace): Promise<void> {
  const token = await tokenFor("backend", "service", undefined, name);
  const members = PEOPLE.map((subject) => ({ subject, name: nameOf(subject), email: `${subject}@${name}.example` }));
  await sendForText(origin, exchangeOf(token, "syncMembers", { members }).request);

  const records = [
    // As an export has them, because the rows of an old table would be unread for nobody.
    ...comments.map(({ mentions, ...comment }, index) => {
      const isAnchored = !comment.parentId && index % ANCHORED_ONE_IN === 0;
      const history = { version: 1, reactions: [], updatedAt: comment.createdAt };
      return {
        type: "comment",
        resourceType,
        ...comment,
        mentions: mentions.length > 0 ? mentions : undefined,
        anchor: isAnchored ? { kind: "text", quote: comment.body.slice(40, 80).trim() } : undefined,
        ...history,
      };
    }),
    ...notifications.map(({ recipient, kind, comment }, index) => {
      const { id: commentId, createdAt } = comment;
      return { type: "notification", seq: index + 1, recipient, kind, commentId, createdAt };
    }),
    ...[...markers].map(([subject, { id: commentId, resourceId }]) => {
      return { type: "marker", resourceType, resourceId, subject, commentId };
    }),
  ];
  const body = records.map((record) => JSON.stringify(record)).join("\n");
  await send(origin, {
    request: { method: "POST", path: "/workspace/import", headers: { authorization: `Bearer ${token}` }, body },
    read(report) {
      const expected = { comment: comments.length, notification: notifications.length, marker: markers.size };
      assert.deepEqual((report as { imported: object }).imported, expected, JSON.stringify(report));
    },
  });
}

/** Everybody may still see it, so the baseline's answers stay right. But every request must now ask the rules. */
async function restrictLastResource(origin: string, { name }: Workspace): Promise<void> {
  const token = await tokenFor("backend", "service", undefined, name);
  await sendForText(origin, exchangeOf(token, "setGroup", { id: "staff", name: "Staff", members: PEOPLE }).request);
  const list = {
    resourceType,
    resourceId: RESOURCE_IDS.at(-1) as string,
    grants: [{ group: "staff", role: "member" as const }],
  };
  await sendForText(origin, exchangeOf(token, "setAccess", { resources: [list] }).request);
}

async function attachFile(origin: string, { name, comments }: Workspace): Promise<void> {
  const { id, author, body, resourceId } = comments[0] as Comment;
  const token = await tokenFor(author, "member", undefined, name);
  const attachments = [await upload(origin, token, Buffer.from(body), { resourceType, resourceId })];
  await sendForText(origin, exchangeOf(token, "editComment", { id, body, attachments }).request);
}
