import { invalidField, type ThreadlineError } from "./errors.ts";

export interface Page<Item> {
  items: Item[];
  nextCursor?: string;
}

/** A store issues its own cursors, and refuses any other with {@link invalidCursor}. */
export interface PageRequest {
  limit: number;
  cursor?: string;
}

export function invalidCursor(): ThreadlineError {
  return invalidField("cursor", "is not one that this list gave out; pass nextCursor unchanged, or leave it out");
}
