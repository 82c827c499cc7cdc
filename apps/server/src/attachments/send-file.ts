import { once } from "node:events";
import { Readable } from "node:stream";
import type { ByteRange, OpenFile } from "@threadline/application";
import { create as contentDisposition } from "content-disposition";
import type { FastifyReply, FastifyRequest } from "fastify";
import parseRange from "range-parser";
import { CLIENT_DEADLINE_MS } from "../http/deadline.ts";

export async function sendFile(reply: FastifyReply, file: OpenFile, cacheControl: string): Promise<FastifyReply> {
  const { request } = reply;
  const etag = `"${file.tag}"`;
  // Compressed on its way, a file would no longer fit its ranges.
  const cacheHeaders = { etag, "cache-control": `${cacheControl}, no-transform` };
  if (request.headers["if-none-match"]?.includes(etag)) return reply.code(304).headers(cacheHeaders).send();

  const range = rangeIn(request, file.size, etag);
  if (range === "beyond") {
    const body = { code: "BAD_REQUEST", message: `The range lies beyond the file's ${file.size} bytes.` };
    return reply.code(416).header("content-range", `bytes */${file.size}`).send(body);
  }

  const body = request.method === "HEAD" ? undefined : await begun(file.read(range));
  if (range) reply.code(206).header("content-range", `bytes ${range.start}-${range.end}/${file.size}`);
  reply.raw.setTimeout(CLIENT_DEADLINE_MS, () => reply.raw.destroy());
  return reply
    .headers({
      ...cacheHeaders,
      "accept-ranges": "bytes",
      "content-length": range ? range.end + 1 - range.start : file.size,
      // A browser acts on no other file, even if a page names it as a script or a style.
      "content-type": file.isImage ? file.type : "application/octet-stream",
      "content-disposition": contentDisposition(file.name, { type: file.isImage ? "inline" : "attachment" }),
      "content-security-policy": "default-src 'none'; style-src 'unsafe-inline'; sandbox",
      "x-content-type-options": "nosniff",
      "cross-origin-resource-policy": "cross-origin",
    })
    .send(body);
}

/** HTTP lets a server send the whole file for a header that is malformed, or that asks for several ranges. */
function rangeIn({ headers }: FastifyRequest, size: number, etag: string): ByteRange | "beyond" | undefined {
  if (!headers.range?.startsWith("bytes=") || (headers["if-range"] ?? etag) !== etag) return undefined;
  // The parser refuses to give more last bytes than there are, where HTTP asks for all of them.
  if (Number(/^bytes=-(\d+)$/.exec(headers.range)?.[1]) > size) return undefined;
  const ranges = parseRange(size, headers.range, { combine: true });
  if (ranges === -1) return "beyond";
  return ranges !== -2 && ranges.length === 1 ? ranges[0] : undefined;
}

/** Waits for the first bytes, so that a store which is down gives an error and not a broken download. */
async function begun(chunks: AsyncIterable<Uint8Array>): Promise<Readable> {
  const stream = Readable.from(chunks, { objectMode: false });
  await once(stream, "readable");
  return stream;
}
