import type { Input } from "@threadline/contracts";
import { RESOURCE_IDS } from "../../../workload/comments.ts";
import { CHINESE_WORDS, wordOfRank } from "../../../workload/text.ts";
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

  async "read-timelines"({ time, ref, follower, commentIds, threadId, random }) {
    await time("getTimeline", { ...ref, limit: 10 }, { variant: "start" });
    await time("getTimeline", { ...ref, from: "end", limit: 10 }, { variant: "end" });
    await time("getTimeline", { ...ref, around: random.pick(commentIds), limit: 10 }, { variant: "around" });
    await time("getReading", ref, { subject: follower });
    await time("listReplies", { id: threadId, limit: 20 });
  },

  async "read-search"({ time, ref, round }) {
    // Of 10,000 comments, a common word is in 3,000 to 9,000, a middling one in about 70 and a rare one in about 1.
    const word = (rank: number) => wordOfRank(rank + (Math.floor(round / 2) % 5));
    const [q, middling, rare] = [word(0), word(500), word(40_000)];
    const searches: Record<string, Input<"searchComments">> = {
      "absent word": { q: `${rare}xq` },
      "rare word": { q: rare },
      "middling word": { q: middling },
      "common word": { q },
      "two common words": { q: `${q} ${word(5)}` },
      "two middling words": { q: `${middling} ${word(505)}` },
      "a common and a rare word": { q: `${q} ${rare}` },
      Chinese: { q: CHINESE_WORDS[round % CHINESE_WORDS.length] },
      "common word, resource": { q, ...ref },
      "common word, resource type": { q, resourceType: ref.resourceType },
      "common word, unused resource type": { q, resourceType: "dataset" },
      "common word, author": { q, author: "user-100" },
      "common word, mentioned": { q, mentioned: "user-100" },
      "common word, open": { q, status: "open" },
      "common word, resolved": { q, status: "resolved" },
    };
    for (const [variant, search] of Object.entries(searches)) {
      const mayBeEmpty = /absent|rare|two middling|unused|mentioned/.test(variant);
      await time("searchComments", { ...search, limit: 20 }, { variant, mayBeEmpty });
    }
  },

  async "read-inbox"({ time, ref: { resourceType }, reader: subject }) {
    const claims = {
      "no claim": undefined,
      "claim of a prefix": [`${resourceType}:*`],
      "claim of 2 resources": RESOURCE_IDS.slice(0, 2).map((id) => `${resourceType}:${id}`),
    };
    for (const [claim, resources] of Object.entries(claims)) {
      const by = { subject, resources };
      await time("listNotifications", { limit: 50 }, { ...by, variant: `wide inbox, ${claim}` });
      await time("listNotificationThreads", { limit: 20 }, { ...by, variant: `its bell, ${claim}` });
    }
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
