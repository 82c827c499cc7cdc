import { spawn } from "node:child_process";
import { once } from "node:events";
import type { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { MEGABYTE } from "@threadline/domain";
import type { Spool } from "../../transfer/spool.ts";

const PROGRAM = fileURLToPath(new URL("../../../make-preview.js", import.meta.url));
const DEADLINE_MS = 20_000;
// The decoder holds the file in memory.
const MAX_BYTES = 100 * MEGABYTE;

/** As libvips names them. */
export type Loader = "Jpeg" | "Png" | "Nsgif" | "Webp" | "Heif";

/**
 * Fills `preview` and gives the size as shown, or nothing if the image is damaged, too large or too slow.
 *
 * Each image gets a process. It can be killed at the deadline, gives all its memory back, takes none of the server's
 * threads, and can forbid every other loader without changing sharp for a host that uses it too.
 */
export async function decodeImage(
  original: Spool,
  loader: Loader,
  preview: Spool,
  side: number,
): Promise<{ width: number; height: number } | undefined> {
  if (original.bytes > MAX_BYTES) return undefined;
  const child = spawn(process.execPath, [PROGRAM, JSON.stringify({ loader, size: original.bytes, side })], {
    stdio: ["ignore", "pipe", "pipe", original.file.fd, preview.file.fd],
    // It needs none of the server's secrets, and none of the host's preloaded modules.
    env: { LD_LIBRARY_PATH: process.env.LD_LIBRARY_PATH },
    timeout: DEADLINE_MS,
    killSignal: "SIGKILL",
  });
  const [[code, signal], answer, complaint] = await Promise.all([
    once(child, "close"),
    text(child.stdout as Readable),
    text(child.stderr as Readable),
  ]);
  // These say nothing about the image, so it must not be kept as a plain file for them.
  if (code || signal === "SIGINT" || signal === "SIGTERM") {
    throw new Error(`The image decoder ended with ${code ?? signal}. ${complaint}`);
  }
  if (signal || !answer) return undefined;
  preview.bytes = (await preview.file.stat()).size;
  return JSON.parse(answer);
}
