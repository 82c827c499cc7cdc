import { setImmediate } from "node:timers/promises";
import { ThreadlineError } from "@threadline/domain";
import { splitOffRevisions } from "./split-off-revisions.ts";

// Room for GitHub's largest payload, escaped.
const MAX_LINE_BYTES = 64 * 1024 * 1024;
const LONG_LINE_BYTES = 2 * 1024 * 1024;
// A chunk can hold tens of thousands of short lines, and other requests must not wait for them all.
const LINES_PER_TURN = 200;
const NEWLINE = 10;

export interface RawLine {
  line: number;
  bytes: Buffer;
}

/**
 * Splits bytes into lines, some at a time. They stay bytes, so that one bad line spoils no other. `hold` is told how
 * much of an unfinished line is in memory, and may refuse it.
 */
export async function* readLines(
  source: AsyncIterable<Buffer>,
  hold?: (bytes: number) => void,
): AsyncGenerator<RawLine[]> {
  let line = 1;
  let partial: Buffer[] = [];
  let partialBytes = 0;
  let splitAt = LONG_LINE_BYTES;
  for await (const chunk of source) {
    const lines: RawLine[] = [];
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
      const last = chunk.subarray(start, end);
      lines.push({ line: line++, bytes: partial.length > 0 ? Buffer.concat([...partial, last]) : last });
      [start, partial, partialBytes, splitAt] = [end + 1, [], 0, LONG_LINE_BYTES];
      if (lines.length < LINES_PER_TURN) continue;
      yield lines.splice(0);
      await setImmediate();
    }
    partial.push(chunk.subarray(start));
    partialBytes += chunk.length - start;

    if (partialBytes > splitAt) {
      const { revisions, rest } = splitOffRevisions(Buffer.concat(partial));
      for (const bytes of revisions) lines.push({ line, bytes });
      [partial, partialBytes, splitAt] = [[rest], rest.length, Math.max(LONG_LINE_BYTES, rest.length * 2)];
    }
    if (partialBytes > MAX_LINE_BYTES) {
      const message = "A line is over 64 MB. The file must have one JSON object on each line.";
      throw new ThreadlineError("PAYLOAD_TOO_LARGE", message);
    }
    yield lines;
    hold?.(partialBytes);
    // Node reads megabytes from a fast sender in one turn of its loop, if they are taken as they come.
    await setImmediate();
  }
  yield [{ line, bytes: Buffer.concat(partial) }];
}
