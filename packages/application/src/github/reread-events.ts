import type { GitHubContext } from "./github-ports.ts";
import type { LoggedEvent } from "./mirror-store.ts";
import { MalformedPayloadError } from "./payload-reader.ts";
import type { MirrorEvent } from "./projections.ts";

/** Turns logged events into claims. It leaves out a pending delivery, which moves to the log's end when it succeeds. */
export function rereadEvents({ registry, payloads }: GitHubContext, logged: LoggedEvent[], prefix = ""): MirrorEvent[] {
  const events: MirrorEvent[] = [];
  for (const { type, status, receivedAt, seq, payload } of logged) {
    if (status === "pending" || !registry.has(type) || !type.startsWith(prefix)) continue;
    try {
      const { repositoryId, claims } = payloads.read({ type, seq, payload: JSON.parse(payload) });
      events.push({ type, status, receivedAt, repositoryId, claims });
    } catch (error) {
      // An event of a type that was ignored when it came has never been checked.
      if (!(error instanceof MalformedPayloadError)) throw error;
    }
  }
  return events;
}
