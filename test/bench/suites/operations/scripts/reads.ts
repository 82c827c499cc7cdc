import { RESOURCE_IDS } from "../../../workload/comments.ts";
import { wordOfRank } from "../../../workload/text.ts";
import type { Script } from "../script.ts";

// Each limit is one that the small resource can fill, so that both sizes answer with pages of the same length.
export const reads: Record<string, Script> = {
  async "read-comments"({ time, ref, commentIds, threadId, random }) {
    await time("getComment", { id: random.pick(commentIds) });
    await time("listComments", { ...ref, limit: 50 });
    await time("listComments", { ...ref, status: "resolved", limit: 3 }, { variant: "resolved" });
    await time("listComments", { ...ref, metadata: { line: 1 } }, { variant: "one anchor" });
    await time("listReactions", { id: threadId, emoji: "👍", limit: 20 });
  },

  async "read-timelines"({ time, ref, commentIds, threadId, random }) {
    await time("getTimeline", { ...ref, limit: 10 }, { variant: "start" });
    await time("getTimeline", { ...ref, from: "end", limit: 10 }, { variant: "end" });
    await time("getTimeline", { ...ref, around: random.pick(commentIds), limit: 10 }, { variant: "around" });
    await time("listReplies", { id: threadId, limit: 20 });
  },

  async "read-search"({ time, ref, round }) {
    // Of 10,000 comments, a common word is in thousands and a rare one in about one.
    const [common, rare] = [wordOfRank(round % 5), wordOfRank(40_000 + (round % 5))];
    await time("searchComments", { q: common }, { variant: "common word" });
    await time("searchComments", { q: common, ...ref }, { variant: "common word, one resource" });
    await time("searchComments", { q: common, author: "user-100" }, { variant: "common word, one author" });
    await time("searchComments", { q: rare }, { variant: "rare word", mayBeEmpty: true });
    await time("searchComments", { q: `${rare}xq` }, { variant: "absent word", mayBeEmpty: true });
  },

  async "read-inbox"({ time, ref, follower: subject }) {
    const resources = [`${ref.resourceType}:*`];
    await time("listNotifications", { limit: 50 }, { subject });
    await time("listNotifications", { limit: 50 }, { subject, resources, variant: "claim of a prefix" });
    await time("listNotifications", { limit: 1, unread: true }, { subject, variant: "the bell" });
  },

  async "read-workspace"({ time, ref: { resourceType, resourceId } }) {
    await time("countComments", { resourceType, resourceIds: [resourceId], unread: true });
    await time("countComments", { resourceType, resourceIds: RESOURCE_IDS.slice(0, 200) }, { variant: "200" });
    await time("listResources", { limit: 50 });
    await time("listChanges", { limit: 100 }, { role: "service" });
    await time("listMembers", { q: "user-999" });
    await time("getCaller", {});
  },
};
