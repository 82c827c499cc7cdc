import { randomUUID } from "node:crypto";
import { commentBody } from "../../../workload/text.ts";
import type { Script } from "../script.ts";
import { MEMBERS } from "../workspace.ts";

export const writes: Record<string, Script> = {
  async "write-comments"({ time, ref, random }) {
    const { id } = await time("createComment", { ...ref, body: commentBody(random), idempotencyKey: randomUUID() });
    await time("editComment", { id, body: commentBody(random) });
    await time("listRevisions", { id });
    await time("purgeRevisions", { id });
    await time("addReaction", { id, emoji: "🎉" });
    await time("removeReaction", { id, emoji: "🎉" });
    await time("deleteComment", { id });
  },

  async "write-long-thread"({ time, call, ref, threadId, random }) {
    const reply = { ...ref, parentId: threadId, body: commentBody(random) };
    const { id } = await time("createComment", reply, { variant: "reply" });
    await call("deleteComment", { id });
    await time("resolveThread", { id: threadId });
    await time("reopenThread", { id: threadId });
  },

  async "write-inbox"({ time, call, ref, follower: subject, round }) {
    const { notifications } = await call("listNotifications", { limit: 20 }, { subject });
    const ids = notifications.map(({ id }) => id);
    await time("readNotifications", { ids }, { subject });
    await time("unreadNotifications", { ids }, { subject });
    await time("setFollow", { ...ref, state: "following" });
    await time("listFollows", ref);
    await time("clearFollow", ref);
    await time("setPreferences", { mail: round % 2 === 0 ? "all" : "mentions" });
    await time("getPreferences", {});
  },

  async "write-resources"({ time, call, ref, commentIds, round }) {
    // A marker only moves forward, so each round has a new reader. Their first request stores their profile.
    const subject = `reader-${round}`;
    await call("getCaller", {}, { subject });
    const commentId = commentIds[commentIds.length / 2];
    await time("markResourceRead", { ...ref, commentId }, { subject, variant: "to the middle" });
    await time("markResourceRead", ref, { subject, variant: "to the end" });
    await time("describeResource", { ...ref, title: `Run ${round}` });
    await time("postActivity", { ...ref, kind: "run_started", text: `started attempt ${round}` });
  },

  async "write-members"({ time, round }) {
    const members = MEMBERS.map((member) => ({ ...member, picture: `https://example.com/${round}.png` }));
    await time("syncMembers", { members }, { subject: "backend", variant: "1,000 changed" });
    await time("deactivateMember", { subject: "user-500" });
    await time("reactivateMember", { subject: "user-500" });
  },

  async "write-webhooks"({ time, origin }) {
    // Nobody is erased while it exists, so it is never sent anything.
    const { id } = await time("createWebhook", { url: origin, events: ["member.erased"] });
    await time("listWebhooks", {});
    await time("updateWebhook", { id, enabled: false });
    await time("rotateWebhookSecret", { id });
    await time("listWebhookAttempts", { id }, { mayBeEmpty: true });
    await time("deleteWebhook", { id });
  },
};

/** These cannot be undone, so they run last, once for each size, over HTTP. */
export const lastWrites: Record<string, Script> = {
  async "write-removals"({ time, ref, follower: subject, round }) {
    await time("readNotifications", { all: true }, { subject, variant: "all" });
    await time("eraseMember", { subject: `user-${900 + (round % 100)}` }, { variant: "one author in 1,000" });
    await time("purgeResource", ref);
  },
};
