// Who and what the fixtures hold, for the script that makes them and the tests that open them.

export const ACME = "acme";
export const BETA = "βeta";
export const DELETED = "deleted";
/** Its feed had not caught up when the server stopped. */
export const LAGGING = "lagging";

// These subjects are part of no other text, so a search for one finds only that person.
export const ERASED = "leaver-1";
export const TO_ERASE = "leaver-2";

export const FANS = Array.from({ length: 30 }, (_, index) => `fan-${String(((index * 7) % 30) + 1).padStart(2, "0")}`);

export const HOST = { sub: "host", roles: ["service"] };

export const ENCRYPTION_KEY = "a-key-for-the-upgrade-test-and-nothing-else";
export const GITHUB_TOKEN = "a-token-for-the-fake-github";

/** The release runs as if it were this time, so its fixtures are old from the day that they are made. */
export const MADE_AT = "2025-01-01T12:00:00.000Z";

export const run = (resourceId: string) => ({ resourceType: "run", resourceId });
export const DATASET = { resourceType: "dataset", resourceId: "acme/データ:1" };

/** What the release chose while it was being filled. */
export interface Landmarks {
  comments: Record<"busyThread" | "popular" | "followedThread" | "countedThread" | "countedReply" | "counted", string>;
  webhooks: Record<"active" | "paused", { id: string; secret: string }>;
}
