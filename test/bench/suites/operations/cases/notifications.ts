import assert from "node:assert/strict";
import { type Case, caseOf, type Scene } from "../case.ts";
import { followerOf } from "../workspace/workspace.ts";

// A resource's follower has an unread notification for each of its comments.
export const notificationCases: Case[] = [
  listing("first 50", { limit: 50 }),
  listing("20 unread", { limit: 20, unread: true }),

  caseOf("readNotifications", { variant: "20 ids" }, async (scene) => {
    const { subject, ids } = await newestTwenty(scene);
    return {
      input: { ids },
      subject,
      check: ({ read }) => assert.equal(read, 20),
      undo: () => scene.call("unreadNotifications", { ids }, subject),
    };
  }),

  caseOf("unreadNotifications", { variant: "20 ids" }, async (scene) => {
    const { subject, ids } = await newestTwenty(scene);
    await scene.call("readNotifications", { ids }, subject);
    return { input: { ids }, subject, check: ({ unread }) => assert.equal(unread, 20) };
  }),

  caseOf("readNotifications", { variant: "all", once: true }, ({ resource, call }) => {
    const subject = followerOf(resource.ref.resourceId);
    return {
      input: { all: true },
      subject,
      async check({ read }) {
        assert.equal(read, resource.comments.length);
        assert.equal((await call("listNotifications", { limit: 1 }, subject)).unreadCount, 0);
      },
    };
  }),
];

function listing(variant: string, input: { limit: number; unread?: true }): Case {
  return caseOf("listNotifications", { variant }, ({ resource: { ref, comments } }) => ({
    input,
    subject: followerOf(ref.resourceId),
    check({ notifications, unreadCount }) {
      const newest = comments.slice(-input.limit).reverse();
      assert.equal(unreadCount, comments.length);
      assert.deepEqual(
        notifications.map(({ link, actor }) => [link.commentId, actor.subject]),
        newest.map(({ id, author }) => [id, author]),
      );
    },
  }));
}

async function newestTwenty({ call, resource }: Scene) {
  const subject = followerOf(resource.ref.resourceId);
  const { notifications } = await call("listNotifications", { limit: 20 }, subject);
  return { subject, ids: notifications.map(({ id }) => id) };
}
