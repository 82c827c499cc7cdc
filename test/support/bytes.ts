import type { Bytes } from "@threadline/application";

export function bytesOf(content: Buffer, pieceBytes = 65_536): Bytes {
  return {
    size: content.length,
    async *chunks() {
      for (let start = 0; start < content.length; start += pieceBytes)
        yield content.subarray(start, start + pieceBytes);
    },
  };
}
