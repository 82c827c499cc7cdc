import type { Upload } from "./upload.ts";

const DISK_BYTES = 1024 * 1024 * 1024;
// This also bounds their number, and so the memory that the small ones take.
const LEAST_WEIGHT = 2 * 1024 * 1024;

interface Share {
  weight: number;
  /** With their weights, the one that has been silent longest first. */
  uploads: Map<Upload, number>;
}

/**
 * Bounds the deliveries that are arriving or waiting. When it is full, the workspace with most loses the one that has
 * been silent longest. Refusing the newest would let a stranger shut GitHub out with requests that never end.
 */
export class Uploads {
  readonly #shares = new Map<string, Share>();
  #room: number;

  constructor(bytes = DISK_BYTES) {
    this.#room = bytes;
  }

  async add(workspace: string, upload: Upload, chunk: Buffer): Promise<void> {
    if (upload.isClosed) return;
    this.#forget(workspace, upload);
    const share = this.#shares.get(workspace) ?? { weight: 0, uploads: new Map() };
    const weight = Math.max(LEAST_WEIGHT, upload.bytes + chunk.length);
    this.#shares.set(workspace, share);
    share.uploads.set(upload, weight);
    share.weight += weight;
    this.#room -= weight;

    const pending = [upload.add(chunk)];
    while (this.#room < 0) pending.push(this.#dropOne());
    await Promise.all(pending);
  }

  close(workspace: string, upload: Upload): Promise<void> {
    this.#forget(workspace, upload);
    return upload.close();
  }

  #dropOne(): Promise<void> {
    const [workspace, { uploads }] = [...this.#shares].reduce((a, b) => (b[1].weight > a[1].weight ? b : a));
    return this.close(workspace, uploads.keys().next().value as Upload);
  }

  #forget(workspace: string, upload: Upload): void {
    const share = this.#shares.get(workspace);
    const weight = share?.uploads.get(upload);
    if (!share || weight === undefined) return;
    share.uploads.delete(upload);
    share.weight -= weight;
    this.#room += weight;
    if (share.uploads.size === 0) this.#shares.delete(workspace);
  }
}
