import { isItemKey } from "@threadline/domain";
import type { MirrorSession } from "./mirror-store.ts";
import type { PayloadReader } from "./payload-reader.ts";

/** Erases the text of deleted rows from every stored payload. What is left replays to the same rows. */
export async function scrubDeleted(session: MirrorSession, payloads: PayloadReader, deleted: string[]): Promise<void> {
  if (deleted.length === 0) return;
  const keys = new Set(deleted);
  await session.rewrite(deleted, ({ type, payload: text }) => {
    const payload: unknown = JSON.parse(text);
    payloads.scrub(type, payload, keys);
    return { type, payload: JSON.stringify(payload), texts: payloads.textsIn(type, payload) };
  });
}

/** A payload that is stored but not applied may hold the text of a row that was deleted before it came. */
export async function scrubIfDeleted(session: MirrorSession, payloads: PayloadReader, keys: string[]): Promise<void> {
  if (keys.length === 0) return;
  const items = await session.load("items", keys.filter(isItemKey));
  const comments = await session.load("comments", keys);
  const deleted = [...items, ...comments].filter((row) => row.fields.deleted).map((row) => row.id);
  await scrubDeleted(session, payloads, deleted);
}
