import type { KeyedResource } from "../storage/keys.ts";
import { defineTable } from "../storage/table.ts";

export const githubLinks = defineTable<KeyedResource & { item: string }>()({
  name: "githubLinks",
  key: ["resourceKey", "item"],
  // The mirror moves these from within its own transaction, which cannot wait for a freeze.
  isShared: true,
  ofResource: (resourceKey) => ({ resourceKey }),
  ofSubject: null,
  expires: null,
});

/** Only the mirror's own stores touch these. Its row is first, because deleting that waits for any of its writers. */
export const MIRROR_STORAGE = [
  { name: "githubMirrors", expires: null },
  { name: "githubConnections", expires: null },
  { name: "githubTasks", expires: null },
  { name: "githubSources", expires: null },
  { name: "githubReplays", expires: { field: "createdAt", afterDays: 90 } },
  { name: "githubRuns", expires: { field: "createdAt", afterDays: 7 } },
  { name: "githubLedgers", expires: { field: "usedAt", afterDays: 1 } },
  { name: "githubDigests", expires: null },
  { name: "githubEnrichment", expires: null },
  { name: "githubQuarantine", expires: { field: "lastSeenAt", afterDays: 30 } },
  { name: "githubEvents", expires: null },
  { name: "githubRepositories", expires: null },
  { name: "githubActors", expires: null },
  { name: "githubItems", expires: null },
  { name: "githubComments", expires: null },
  { name: "githubPushes", expires: null },
  { name: "githubTallies", expires: null },
] as const;
