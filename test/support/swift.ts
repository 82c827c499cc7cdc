import { spawn } from "node:child_process";
import { hash, randomUUID } from "node:crypto";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { AwsClient } from "aws4fetch";

// The system's own, because another on PATH would not have its packages.
const PYTHON = "/usr/bin/python3";

export const hasSwift = existsSync("/usr/lib/python3/dist-packages/swift");

export const NO_SWIFT = "No S3 server was found: install Debian's python3-swift.";

export type Bucket = Awaited<ReturnType<typeof createBucket>>;

/** A real S3 server, in a temporary folder. */
export async function startSwift() {
  const folder = await mkdtemp(join(tmpdir(), "threadline-swift-"));
  const keys = { accessKeyId: "threadline:tests", secretAccessKey: randomUUID() };
  const script = join(import.meta.dirname, "run-swift.py");
  const child = spawn(PYTHON, [script, folder, keys.accessKeyId, keys.secretAccessKey]);
  let complaints = "";
  child.stderr.on("data", (chunk) => (complaints += chunk));
  const removed = once(child, "close").then(() => rm(folder, { recursive: true, force: true }));
  const port = await Promise.race([once(child.stdout, "data").then(Number), removed]);
  if (!port) throw new Error(`Swift did not start.\n${complaints}`);

  return {
    newBucket: () => createBucket(`http://127.0.0.1:${port}/${randomUUID()}`, keys),
    stop() {
      child.kill("SIGKILL");
      return removed;
    },
  };
}

async function createBucket(url: string, keys: { accessKeyId: string; secretAccessKey: string }) {
  const client = new AwsClient({ ...keys, service: "s3", retries: 0 });
  async function call(method: string, address: string | URL) {
    const response = await client.fetch(address, { method });
    if (!response.ok) throw new Error(`Swift answered ${response.status}: ${await response.text()}`);
    return response.text();
  }

  /** Only the first thousand. */
  async function list(prefix: string) {
    const listing = await call("GET", `${url}?list-type=2&prefix=${prefix}`);
    return [...listing.matchAll(/<Key>(.*?)<\/Key>/g)].map(([, key]) => key as string);
  }

  await call("PUT", url);
  return {
    settings: { url, ...keys },
    env: {
      THREADLINE_S3_URL: url,
      THREADLINE_S3_ACCESS_KEY_ID: keys.accessKeyId,
      THREADLINE_S3_SECRET_ACCESS_KEY: keys.secretAccessKey,
    },
    keys: () => list(""),
    keysOf: (workspace: string) => list(hash("sha256", workspace)),
    put: async (path: string) => void (await call("PUT", new URL(path, url))),
  };
}
