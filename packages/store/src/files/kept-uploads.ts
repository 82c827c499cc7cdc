import type { FileStorage, Platform } from "../session/platform.ts";
import type { Me } from "../session/tokens.ts";
import { UserStorage } from "../session/user-storage.ts";
import type { Upload } from "./upload.ts";

const NAME_START = "upload ";
// The server deletes an upload that has not been posted by then.
const KEPT_MS = 48 * 3_600_000;

/** What outlasts the page of one user's uploads: the state of each, and the bytes of those that are unfinished. */
export class KeptUploads {
  readonly #storage: UserStorage;
  readonly #bytes: FileStorage | undefined;

  constructor({ storage, fileStorage }: Platform, me: Me) {
    this.#storage = new UserStorage(storage, me);
    this.#bytes = fileStorage;
    for (const name of this.#storage.names().filter((each) => each.startsWith(NAME_START))) {
      const { at = 0 } = this.#storage.get<{ at: number }>(name) ?? {};
      if (Date.now() - at > KEPT_MS) this.delete(name.slice(NAME_START.length));
    }
  }

  get(key: string): Upload | undefined {
    return this.#storage.get<{ upload: Upload }>(NAME_START + key)?.upload;
  }

  async bytesOf(key: string): Promise<Blob | undefined> {
    return this.#bytes?.get(key).catch(() => undefined);
  }

  set(upload: Upload, bytes?: Blob): void {
    // Bytes that no record names would never be deleted.
    const isKept = this.#storage.set(NAME_START + upload.key, { upload, at: Date.now() });
    if (upload.attachment || (bytes && isKept)) this.#setBytes(upload.key, bytes);
  }

  delete(key: string): void {
    this.#storage.set(NAME_START + key, undefined);
    this.#setBytes(key, undefined);
  }

  /** If the disk is full, the upload goes on, and only a reload loses it. */
  #setBytes(key: string, bytes: Blob | undefined): void {
    this.#bytes?.set(key, bytes).catch(() => {});
  }
}
