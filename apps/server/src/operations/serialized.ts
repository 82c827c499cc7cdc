import { hash } from "node:crypto";

/** An answer that is already JSON, so a cached one costs nothing to send again. */
export class Serialized<Value> {
  declare readonly value?: Value;
  readonly json: Buffer | string;
  readonly byteLength: number;
  readonly etag?: string;
  /** A page with more after it stays the same as comments are added. */
  readonly isSettled: boolean;

  private constructor(json: Buffer | string, etag?: string, isSettled = false) {
    this.json = json;
    this.byteLength = json.length;
    this.etag = etag;
    this.isSettled = isSettled;
  }

  /** As bytes off the heap, with an ETag. */
  static page<Value extends { nextCursor?: string }>(value: Value): Serialized<Value> {
    const text = JSON.stringify(value);
    // Not from Node's shared pool, of which a small cached page would pin a whole slab.
    const bytes = Buffer.allocUnsafeSlow(Buffer.byteLength(text));
    bytes.write(text);
    return new Serialized(bytes, `"${hash("sha1", bytes, "base64url")}"`, value.nextCursor !== undefined);
  }

  static text<Value>(json: string): Serialized<Value> {
    return new Serialized(json);
  }
}
