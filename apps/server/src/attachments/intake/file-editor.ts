import { setImmediate } from "node:timers/promises";
import { badRequest } from "@threadline/domain";
import type { Spool } from "../../transfer/spool.ts";

export const WINDOW_BYTES = 64 * 1024;
const STEPS_IN_A_TURN = 2_048;
const STEPS_FOR_A_WINDOW = 256;
const ZEROS = Buffer.alloc(WINDOW_BYTES);

/** Reads and overwrites a file anywhere, through one window in memory. What lies beyond its end is left out. */
export class FileEditor {
  readonly #spool: Spool;
  #window = Buffer.alloc(0);
  #start = 0;
  #isChanged = false;
  #steps = 0;
  /** Parts of a file may point at each other without end. No real file comes near this. */
  readonly #maxSteps: number;

  constructor(spool: Spool) {
    this.#spool = spool;
    this.#maxSteps = 200_000 + spool.bytes / 16;
  }

  get size(): number {
    return this.#spool.bytes;
  }

  /** Gives at most a window. */
  async read(at: number, length: number): Promise<Buffer> {
    if (++this.#steps % STEPS_IN_A_TURN === 0) await setImmediate();
    if (this.#steps > this.#maxSteps) throw badRequest("This file has too many parts to check it for a location.");
    const end = Math.min(at + Math.min(length, WINDOW_BYTES), this.size);
    if (end <= at) return Buffer.alloc(0);
    if (at < this.#start || end > this.#start + this.#window.length) await this.#moveTo(at);
    return this.#window.subarray(at - this.#start, end - this.#start);
  }

  async text(at: number, length: number): Promise<string> {
    return (await this.read(at, length)).toString("latin1");
  }

  async number(at: number, length: number, isLittleEndian = false): Promise<number> {
    const bytes = [...(await this.read(at, length))];
    return (isLittleEndian ? bytes.reverse() : bytes).reduce((sum, byte) => sum * 256 + byte, 0);
  }

  /** Takes at most a window. */
  async write(at: number, bytes: Buffer): Promise<void> {
    bytes.copy(await this.read(at, bytes.length));
    this.#isChanged = true;
  }

  async zero(start: number, end: number): Promise<void> {
    for (let at = start; at < Math.min(end, this.size); at += WINDOW_BYTES) {
      await this.write(at, ZEROS.subarray(0, end - at));
    }
  }

  cutAt(end: number): void {
    this.#spool.bytes = Math.min(end, this.size);
  }

  async flush(): Promise<void> {
    // One write may be short when the disk is full, and the rest would keep what it had.
    for (let done = 0; this.#isChanged && done < this.#window.length; ) {
      const left = this.#window.length - done;
      done += (await this.#spool.file.write(this.#window, done, left, this.#start + done)).bytesWritten;
    }
    this.#isChanged = false;
  }

  async #moveTo(at: number): Promise<void> {
    await this.flush();
    const window = Buffer.alloc(Math.min(WINDOW_BYTES, this.size - at));
    await this.#spool.file.read(window, 0, window.length, at);
    this.#window = window;
    this.#start = at;
    this.#steps += STEPS_FOR_A_WINDOW;
  }
}
