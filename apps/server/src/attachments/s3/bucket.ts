import type { IncomingMessage } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import type { Bytes } from "@threadline/application";
import { AwsV4Signer } from "aws4fetch";
import type { S3Settings } from "../attachment-settings.ts";
import { Refusal, refusalIn } from "./refusal.ts";
import { SilenceError, sendRequest } from "./send-request.ts";

const RETRY_PAUSES_MS = [100, 400];

interface ObjectRequest {
  method: "GET" | "PUT" | "DELETE";
  key: string;
  headers?: Record<string, string>;
  body?: Bytes;
}

/** Resolves with an answer of success, whose body the caller must read or destroy. */
export type Bucket = (request: ObjectRequest) => Promise<IncomingMessage>;

export function openBucket({ url, region = "us-east-1", ...keys }: S3Settings, silenceMs: number): Bucket {
  const base = new URL(url).href.replace(/\/+$/, "");
  const signing = { ...keys, region, service: "s3", cache: new Map<string, ArrayBuffer>() };

  async function attempt({ method, key, headers, body }: ObjectRequest): Promise<IncomingMessage> {
    const signed = await new AwsV4Signer({ ...signing, method, headers, url: `${base}/${key}` }).sign();
    const response = await sendRequest(signed, body, silenceMs);
    if ((response.statusCode as number) >= 300) throw await refusalIn(method, response);
    return response;
  }

  return async (request) => {
    for (const pauseMs of RETRY_PAUSES_MS) {
      try {
        return await attempt(request);
      } catch (error) {
        // After a silence the caller has waited long enough.
        if (error instanceof SilenceError || (error instanceof Refusal && !error.mayPass)) throw error;
      }
      await sleep(pauseMs * (0.5 + Math.random()));
    }
    return attempt(request);
  };
}
