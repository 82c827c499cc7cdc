import { openStream } from "./streams.ts";

/** Such as "ana typing", for each entry of an answer or an event. */
export function statesOf({ present }) {
  return present.map(({ subject, state }) => `${subject} ${state}`);
}

/** A stream that includes presence, with the states of each event and of the last. */
export async function watchPresence(url: string, claims: Record<string, unknown>, query = "resource=run:1") {
  const stream = await openStream(url, claims, `include=presence&${query}`);
  const states = () => stream.events.filter(({ event }) => event === "presence").map(({ data }) => data);
  return { ...stream, states, history: () => states().map(statesOf), last: () => states().map(statesOf).at(-1) };
}
