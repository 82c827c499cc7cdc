import { hash } from "node:crypto";
import type { ByteRange, FileStore } from "@threadline/application";
import { notFound, type ThreadlineError, unavailable } from "@threadline/domain";
import type { S3Settings } from "../attachment-settings.ts";
import { type Bucket, openBucket } from "./bucket.ts";
import { Refusal } from "./refusal.ts";

const SILENCE_MS = 10_000;

export function createS3FileStore(settings: S3Settings, silenceMs = SILENCE_MS): FileStore {
  const bucket = openBucket(settings, silenceMs);

  return {
    async put(workspace, id, body) {
      try {
        (await bucket({ method: "PUT", key: keyOf(workspace, id), body })).resume();
      } catch (error) {
        throw outage(error);
      }
    },

    async *read(workspace, id, range) {
      try {
        yield* readObject(bucket, keyOf(workspace, id), range);
      } catch (error) {
        throw isAbsent(error) ? notFound("The file has been deleted.") : outage(error);
      }
    },

    async delete(workspace, id) {
      try {
        (await bucket({ method: "DELETE", key: keyOf(workspace, id) })).resume();
      } catch (error) {
        if (!isAbsent(error)) throw outage(error);
      }
    },
  };
}

/** A workspace's name can be anything, such as `..`. */
function keyOf(workspace: string, id: string): string {
  return `${hash("sha256", workspace)}/${id}`;
}

/** Goes on from where an answer broke off, which one also does while a slow reader keeps it silent. */
async function* readObject(bucket: Bucket, key: string, { start, end }: ByteRange): AsyncGenerator<Buffer> {
  for (let next = start; next <= end; ) {
    const from = next;
    const response = await bucket({ method: "GET", key, headers: { range: `bytes=${from}-${end}` } });
    const { "content-range": given, "content-length": length } = response.headers;
    if (given ? !given.startsWith(`bytes ${from}-${end}/`) : from > 0 || Number(length) !== end + 1) {
      response.destroy();
      throw new Error("S3 answered with other bytes than the range that was asked for.");
    }
    let failure: unknown;
    try {
      for await (const chunk of response) {
        next += chunk.length;
        yield chunk;
      }
    } catch (error) {
      failure = error;
    }
    if (next === from) throw new Error("S3 broke off its answer.", { cause: failure });
  }
}

/** Not every 404: a missing bucket or a wrong address says nothing of the file. */
function isAbsent(error: unknown): boolean {
  return error instanceof Refusal && error.code === "NoSuchKey";
}

function outage(cause: unknown): ThreadlineError {
  return unavailable("The file store is not available. Try again shortly.", cause);
}
