import { unavailable } from "@threadline/domain";
import { Spool } from "../transfer/spool.ts";

// Nearly all deliveries are smaller, and never touch the disk.
export const IN_MEMORY_BYTES = 128 * 1024;

/** The body of a delivery, from its first byte until it is applied. It can be closed at any moment. */
export class Upload {
  bytes = 0;
  #chunks: Buffer[] = [];
  #spool?: Promise<Spool>;
  #isClosed = false;

  async add(chunk: Buffer): Promise<void> {
    this.#chunks.push(chunk);
    this.bytes += chunk.length;
    if (this.bytes <= IN_MEMORY_BYTES) return;
    this.#spool ??= Spool.open();
    try {
      const spool = await this.#spool;
      await spool.append(this.#chunks.length === 1 ? chunk : Buffer.concat(this.#chunks));
    } catch (error) {
      if (!this.#isClosed) throw error;
    }
    this.#chunks = [];
  }

  async read(): Promise<Buffer> {
    const spool = await this.#spool;
    if (this.#isClosed) throw unavailable("Too many deliveries are arriving at once. Redeliver this one.");
    return spool ? spool.readAll() : Buffer.concat(this.#chunks);
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    this.#chunks = [];
    await (await this.#spool)?.close();
  }

  get isClosed(): boolean {
    return this.#isClosed;
  }
}
