import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { PresenceFeed } from "./presence-feed.ts";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

// A number is a presence event of that run.
it.each([
  ["keeps what it has while a new stream catches up", ["ready", 1, 2, "ready", 1], ["run:1", "run:2"]],
  ["drops what a new stream has not repeated", ["ready", 1, 2, "ready", 1, "wait"], ["run:1"]],
  ["drops it at the end of a poll", ["ready", 1, 2, "end", "ready", 2, "end"], ["run:2"]],
  ["keeps what comes late", ["ready", 1, "ready", "wait", 1, "wait"], ["run:1"]],
  ["has nothing while it is disconnected", ["ready", 1, "disconnected"], []],
])("%s", (_name, steps, expected) => {
  const feed = new PresenceFeed();
  for (const step of steps) {
    const presence = { resourceType: "run", resourceId: String(step) };
    if (step === "wait") vi.runAllTimers();
    else feed.hear(typeof step === "number" ? { type: "presence", presence } : { type: step }, []);
  }
  expect([...feed.getState().heard.keys()]).toEqual(expected);
});
