import { randomUUID } from "node:crypto";
import { type FileHandle, open, unlink } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Readable } from "node:stream";

const CHUNK_BYTES = 64 * 1024;

/** The file has no name, so that nothing is left of it however the process ends. */
export async function openTemporaryFile(): Promise<FileHandle> {
  const path = join(tmpdir(), `threadline-${randomUUID()}`);
  const file = await open(path, "wx+", 0o600);
  await unlink(path);
  return file;
}

/** A temporary file that is written from start to end. */
export class Spool {
  bytes = 0;
  readonly file: FileHandle;

  private constructor(file: FileHandle) {
    this.file = file;
  }

  static async open(): Promise<Spool> {
    return new Spool(await openTemporaryFile());
  }

  /** Adds values as JSON Lines. */
  write(values: unknown[]): Promise<void> {
    return this.append(Buffer.from(values.map((value) => `${JSON.stringify(value)}\n`).join("")));
  }

  async append(bytes: Buffer): Promise<void> {
    await this.file.appendFile(bytes);
    this.bytes += bytes.length;
  }

  async readAll(): Promise<Buffer> {
    const { buffer, bytesRead } = await this.file.read(Buffer.allocUnsafe(this.bytes), 0, this.bytes, 0);
    return buffer.subarray(0, bytesRead);
  }

  /** Unlike `read`, this leaves the file open, to be read again. */
  async *chunks(): AsyncGenerator<Buffer> {
    for (let start = 0; start < this.bytes; ) {
      const length = Math.min(CHUNK_BYTES, this.bytes - start);
      const { buffer, bytesRead } = await this.file.read(Buffer.allocUnsafe(length), 0, length, start);
      start += bytesRead;
      yield buffer.subarray(0, bytesRead);
    }
  }

  /** The file closes when the stream does. */
  read(): Readable {
    return this.file.createReadStream({ start: 0 });
  }

  close(): Promise<void> {
    return this.file.close();
  }
}
