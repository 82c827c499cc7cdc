/** The part of Web Storage that is used. */
export type TextStorage = Pick<Storage, "getItem" | "setItem" | "removeItem" | "key" | "length">;

/** Holds the bytes of files under random keys. */
export interface FileStorage {
  get(key: string): Promise<Blob | undefined>;
  /** Undefined removes them. */
  set(key: string, bytes: Blob | undefined): Promise<unknown>;
}

export interface PageEvents {
  /** The user or the network has come back. */
  onReturn(): void;
  /** The page is hidden, and may be closing. */
  onLeave(): void;
  /** The page is closing, though the Back button may bring it back. */
  onClose?(): void;
}

/** What the store uses of its surroundings. It works without any of it, and then nothing outlasts it. */
export interface Platform {
  /** Shared by the user's tabs, and kept when they close. */
  storage?: TextStorage | undefined;
  /** This tab's own, kept through a reload. */
  tabStorage?: TextStorage | undefined;
  /** For files that have not finished uploading. It lasts as long as `storage`. */
  fileStorage?: FileStorage | undefined;
  watchPage?(signal: AbortSignal, events: PageEvents): void;
  /** Says, at once and on each change, how long to wait between polls. Zero means that a stream may stay open. */
  watchStreamSlot?(url: string, signal: AbortSignal, onChange: (pollMs: number) => void): void;
}
