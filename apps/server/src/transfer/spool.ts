import { randomUUID } from "node:crypto";
import { type FileHandle, open, unlink } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Readable } from "node:stream";

/** JSON Lines in a temporary file that has no name, so that nothing is left of it however the process ends. */
export class Spool {
  bytes = 0;
  readonly #file: FileHandle;

  private constructor(file: FileHandle) {
    this.#file = file;
  }

  static async open(): Promise<Spool> {
    const path = join(tmpdir(), `threadline-${randomUUID()}`);
    const file = await open(path, "wx+", 0o600);
    await unlink(path);
    return new Spool(file);
  }

  async write(values: unknown[]): Promise<void> {
    const lines = Buffer.from(values.map((value) => `${JSON.stringify(value)}\n`).join(""));
    await this.#file.appendFile(lines);
    this.bytes += lines.length;
  }

  /** The file closes when the stream does. */
  read(): Readable {
    return this.#file.createReadStream({ start: 0 });
  }

  close(): Promise<void> {
    return this.#file.close();
  }
}
