import { execFileSync } from "node:child_process";
import { brotliCompressSync, brotliDecompressSync, constants } from "node:zlib";

// A cluster holds three databases that are much alike, and only a large window lets Brotli see that.
const WINDOW_BITS = 27;

export function pack(folder: string): Buffer {
  const tar = execFileSync("tar", ["-cf", "-", "--numeric-owner", "-C", folder, "."], { maxBuffer: 2 ** WINDOW_BITS });
  const params = { [constants.BROTLI_PARAM_LARGE_WINDOW]: 1, [constants.BROTLI_PARAM_LGWIN]: WINDOW_BITS };
  return brotliCompressSync(tar, { params });
}

export function unpack(archive: Buffer, folder: string): void {
  const input = brotliDecompressSync(archive, { params: { [constants.BROTLI_DECODER_PARAM_LARGE_WINDOW]: 1 } });
  execFileSync("tar", ["-xf", "-", "--no-same-owner", "-C", folder], { input });
}
