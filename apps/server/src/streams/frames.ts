import { changeCursor, changeEvent } from "@threadline/application";
import type { Change } from "@threadline/domain";

const frames = new WeakMap<Change, string>();

/** Made once, however many streams carry it. JSON has no raw line breaks, so an id cannot end its frame. */
export function changeFrame(change: Change): string {
  let frame = frames.get(change);
  if (!frame) {
    const event = changeEvent(change);
    frame = `id: ${event.cursor}\nevent: change\ndata: ${JSON.stringify(event)}\n\n`;
    frames.set(change, frame);
  }
  return frame;
}

/** Each carries an id, so a quiet stream's cursor keeps up with the log. */
export function controlFrame(event: "ready" | "heartbeat" | "reset" | "expired", seq: number): string {
  const cursor = changeCursor(seq);
  return `id: ${cursor}\nevent: ${event}\ndata: ${JSON.stringify({ cursor })}\n\n`;
}
