import { createParser } from "eventsource-parser";
import { onTestFinished } from "vitest";
import { tokenFor } from "./server.ts";

/** Opens a stream and gathers its events until the test ends. */
export async function openStream(url: string, claims: Record<string, unknown>, query = "", headers = {}) {
  const closing = new AbortController();
  onTestFinished(() => closing.abort());
  const response = await fetch(`${url}/changes/stream?${query}`, {
    headers: { authorization: `Bearer ${await tokenFor(claims)}`, ...headers },
    signal: closing.signal,
  });
  if (!response.ok) throw await response.json();

  const events: { id?: string; event?: string; data: Record<string, string> }[] = [];
  const parser = createParser({ onEvent: (event) => events.push({ ...event, data: JSON.parse(event.data) }) });
  const ended = (async () => {
    for await (const text of response.body?.pipeThrough(new TextDecoderStream()) ?? []) parser.feed(text);
  })().catch(() => {});

  const changes = () => events.filter(({ event }) => event === "change").map(({ data }) => data);
  return {
    response,
    events,
    ended,
    changes,
    kinds: () => changes().map(({ kind }) => kind),
    created: () =>
      changes()
        .filter(({ kind }) => kind === "comment.created")
        .map(({ commentId }) => commentId),
    close: () => closing.abort(),
  };
}
