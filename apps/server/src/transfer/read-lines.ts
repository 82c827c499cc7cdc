import { ThreadlineError } from "@threadline/domain";

// Room for GitHub's largest payload, escaped.
const MAX_LINE_BYTES = 64 * 1024 * 1024;
const NEWLINE = 10;

/** Splits bytes into lines, a chunk's worth at a time. They stay bytes, so that one bad line spoils no other. */
export async function* readLines(source: AsyncIterable<Buffer>): AsyncGenerator<Buffer[]> {
  let partial: Buffer[] = [];
  let partialBytes = 0;
  for await (const chunk of source) {
    const lines: Buffer[] = [];
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end >= 0; start = end + 1, end = chunk.indexOf(NEWLINE, start)) {
      lines.push(
        partial.length > 0 ? Buffer.concat([...partial, chunk.subarray(start, end)]) : chunk.subarray(start, end),
      );
      [partial, partialBytes] = [[], 0];
    }
    partial.push(chunk.subarray(start));
    partialBytes += chunk.length - start;
    if (partialBytes > MAX_LINE_BYTES)
      throw new ThreadlineError(
        "PAYLOAD_TOO_LARGE",
        "A line is over 64 MB. The file must have one JSON object on each line.",
      );
    yield lines;
  }
  yield [Buffer.concat(partial)];
}
