import type { Spool } from "../../transfer/spool.ts";
import type { Loader } from "./decode-image.ts";
import { FileEditor } from "./file-editor.ts";
import { FORMATS } from "./formats.ts";

// file-type sees only this much, which bounds its work on an archive.
const HEAD_BYTES = 64 * 1024;
// Any other match in a text is chance, such as a table that starts with "BMI" as a bitmap does, or is XML.
const WRITTEN_AS_TEXT = /^(text\/|application\/(pdf|rtf|postscript|eps)$)/;

/** Tells a file's type, and removes its location in place. Only a whole image has a `loader`. */
export async function examine(spool: Spool): Promise<{ type: string; loader?: Loader }> {
  const file = new FileEditor(spool);
  const head = await file.read(0, HEAD_BYTES);
  const { fileTypeFromBuffer } = await import("file-type");
  const known = (await fileTypeFromBuffer(head).catch(() => undefined))?.mime;
  if (await isText(spool)) return { type: known && WRITTEN_AS_TEXT.test(known) ? known : "text/plain" };

  const start = await file.text(0, 64);
  const format = FORMATS.find(({ signature }) => signature.test(start));
  const type = format?.image?.type ?? known ?? "application/octet-stream";
  const isWhole = await format?.removeLocation(file, type);
  await file.flush();
  return { type, loader: isWhole ? format?.image?.loader : undefined };
}

async function isText(spool: Spool): Promise<boolean> {
  const decoder = new TextDecoder("utf-8", { fatal: true });
  const decodes = (chunk?: Buffer): boolean => {
    try {
      decoder.decode(chunk, { stream: chunk !== undefined });
      return true;
    } catch {
      return false;
    }
  };
  for await (const chunk of spool.chunks()) {
    if (chunk.includes(0) || !decodes(chunk)) return false;
  }
  return decodes();
}
