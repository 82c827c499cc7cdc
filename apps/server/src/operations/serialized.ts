import { hash } from "node:crypto";

/** An answer that is already JSON, so a cached one costs nothing to send again. */
export class Serialized<Value> {
  declare readonly value?: Value;
  readonly bytes: Buffer;
  readonly etag: string;

  constructor(value: Value) {
    this.bytes = Buffer.from(JSON.stringify(value));
    this.etag = `"${hash("sha1", this.bytes, "base64url")}"`;
  }

  get byteLength(): number {
    return this.bytes.length;
  }
}
