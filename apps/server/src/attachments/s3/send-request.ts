import { request as httpRequest, type IncomingMessage } from "node:http";
import { request as httpsRequest } from "node:https";
import { pipeline } from "node:stream/promises";
import type { Bytes } from "@threadline/application";

export interface SignedRequest {
  method: string;
  url: URL;
  headers: Headers;
}

export class SilenceError extends Error {}

/** Resolves when the answer begins. It is not `fetch`, which keeps a copy of a streamed body in case of a redirect. */
export function sendRequest(
  { method, url, headers }: SignedRequest,
  body: Bytes | undefined,
  silenceMs: number,
): Promise<IncomingMessage> {
  return new Promise((resolve, reject) => {
    const request = (url.protocol === "https:" ? httpsRequest : httpRequest)(url, {
      method,
      timeout: silenceMs,
      headers: {
        ...Object.fromEntries(headers),
        ...(body && { "content-length": body.size }),
        // A refusal in the middle of the body would reach us as a broken pipe, without its reason.
        ...(body?.size && { expect: "100-continue" }),
      },
    });
    request.on("error", reject);
    request.on("timeout", () => request.destroy(new SilenceError(`S3 was silent for ${silenceMs / 1000} s.`)));
    request.on("response", (response) => {
      // A connection whose request was left unfinished can carry no other.
      response.on("close", () => request.writableEnded || request.destroy());
      resolve(response);
    });
    if (body?.size) request.once("continue", () => pipeline(body.chunks(), request).catch(reject));
    else request.end();
  });
}
