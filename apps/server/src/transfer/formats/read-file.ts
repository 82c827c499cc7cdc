import { setImmediate } from "node:timers/promises";
import type { ImportQuery } from "@threadline/contracts";
import { badRequest, invalidField } from "@threadline/domain";
import type { Entry } from "./entry.ts";
import { assertKind } from "./file-kind.ts";
import { readCsv } from "./read-csv.ts";
import { readJson, rowDepthIn } from "./read-json.ts";
import { readJsonLines } from "./read-json-lines.ts";

const HEAD_BYTES = 4 * 1024;
const TURN_BYTES = 8 * 1024;

export interface Upload {
  chunks: AsyncIterable<Buffer>;
  /** Is told how much of an unfinished line is in memory, and may refuse it. */
  hold(bytes: number): void;
}

export function formatOf(contentType = ""): ImportQuery["format"] {
  if (/^text\/(csv|tab-separated-values)\s*(;|$)/i.test(contentType)) return "csv";
  return /^application\/json\s*(;|$)/i.test(contentType) ? "json" : "jsonl";
}

/** Streams a file's entries, some at a time. */
export async function* readFile({ chunks, hold }: Upload, options: ImportQuery): AsyncGenerator<Entry[]> {
  const { format = "jsonl", encoding } = options;
  const decoder = decoderFor(encoding ?? "utf-8");
  const iterator = chunks[Symbol.asyncIterator]();
  try {
    const { head: bytes, all } = await peek(iterator);
    const head = new TextDecoder(decoder.encoding).decode(bytes, { stream: true });
    assertKind(head, format);
    const rowDepth = format === "json" ? rowDepthIn(head) : undefined;
    if (format === "csv") yield* readCsv(decoded(all, decoder), head);
    else if (rowDepth !== undefined) yield* readJson(decoded(all, decoder), rowDepth);
    // These stay bytes if they can, so that one bad line spoils no other.
    else yield* readJsonLines(encoding ? encoded(decoded(all, decoder)) : all, hold);
  } finally {
    // Until it is let go, the rest of a refused upload cannot be drained.
    await iterator.return?.();
  }
}

type Decoder = InstanceType<typeof TextDecoder>;

function decoderFor(encoding: string): Decoder {
  try {
    return new TextDecoder(encoding, { fatal: true });
  } catch {
    throw invalidField("encoding", "must be one that browsers know, such as windows-1252, utf-16le or shift_jis");
  }
}

async function* decoded(chunks: AsyncIterable<Buffer>, decoder: Decoder): AsyncGenerator<string> {
  const decode = (bytes?: Buffer): string => {
    try {
      return decoder.decode(bytes, { stream: bytes !== undefined });
    } catch {
      throw badRequest(
        `The file is not ${decoder.encoding.toUpperCase()}. Name its encoding with --encoding (?encoding=). Excel's plain CSV is often windows-1252.`,
      );
    }
  };
  for await (const chunk of chunks) {
    for (let start = 0; start < chunk.length; start += TURN_BYTES) {
      yield decode(chunk.subarray(start, start + TURN_BYTES));
      await setImmediate();
    }
  }
  yield decode();
}

async function* encoded(texts: AsyncIterable<string>): AsyncGenerator<Buffer> {
  for await (const text of texts) yield Buffer.from(text);
}

async function peek(iterator: AsyncIterator<Buffer>): Promise<{ head: Buffer; all: AsyncIterable<Buffer> }> {
  const first: Buffer[] = [];
  let bytes = 0;
  while (bytes < HEAD_BYTES) {
    const { done, value } = await iterator.next();
    if (done) break;
    first.push(value);
    bytes += value.length;
  }
  async function* all(): AsyncGenerator<Buffer> {
    yield* first.splice(0);
    yield* { [Symbol.asyncIterator]: () => iterator };
  }
  return { head: Buffer.concat(first, Math.min(bytes, HEAD_BYTES)), all: all() };
}
