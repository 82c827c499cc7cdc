import { type ChangeContent, changeCursor, changeEvent } from "@threadline/application";
import { StreamedChange } from "@threadline/contracts";
import { type Change, changeSeenBy, type LogPosition, type Viewer } from "@threadline/domain";
import { serializerOf } from "../operations/serializer.ts";

const frames = new WeakMap<Change | ChangeContent, string>();

/** A frame is made once for all the readers to whom it looks the same. */
export function changeFrame(viewer: Viewer, change: Change, content?: ChangeContent): string {
  const seen = changeSeenBy(viewer, change);
  if (seen !== change) return frameOf(seen, content);
  let frame = frames.get(content ?? change);
  if (!frame) {
    frame = frameOf(change, content);
    frames.set(content ?? change, frame);
  }
  return frame;
}

/** JSON escapes line breaks, so no value can end it early. */
function frameOf(change: Change, content?: ChangeContent): string {
  const event = Object.assign(changeEvent(change), content);
  return `id: ${event.cursor}\nevent: change\ndata: ${serializerOf(StreamedChange)(event)}\n\n`;
}

/** Each carries an id, so a quiet stream's cursor keeps up with the log. */
export function controlFrame(
  event: "ready" | "heartbeat" | "reset" | "expired" | "end",
  position: LogPosition,
): string {
  const cursor = changeCursor(position);
  return `id: ${cursor}\nevent: ${event}\ndata: ${JSON.stringify({ cursor })}\n\n`;
}
