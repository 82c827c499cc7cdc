import type { Change, NewChange } from "@threadline/domain";
import { decodeCursor, encodeCursor } from "../paging.ts";

/** A change as the feed, streams and webhooks show it. */
export interface ChangeEvent extends NewChange {
  cursor: string;
  notificationId?: string;
}

export function changeEvent({ seq, ...change }: Change): ChangeEvent {
  const notificationId = change.kind === "notification.created" ? String(seq) : undefined;
  return { cursor: changeCursor(seq), ...change, notificationId };
}

export function changeCursor(seq: number): string {
  return encodeCursor([seq]);
}

export function seqOfCursor(cursor: string, field: string): number {
  return decodeCursor(cursor, ["integer"], field)[0];
}
