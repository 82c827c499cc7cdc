import type { Bytes, InspectedFile, Intake } from "@threadline/application";
import { Spool } from "../../transfer/spool.ts";
import { WorkspaceTurns } from "../../workspace-turns.ts";
import { decodeImage } from "./decode-image.ts";
import { examine } from "./examine.ts";

// These are apart, so that a file which is no image never waits for a decoder.
const examinations = new WorkspaceTurns();
const decodes = new WorkspaceTurns();

export async function openIntake(workspace: string): Promise<Intake> {
  const original = await Spool.open();
  const spools = [original];

  async function inspect(previewSide: number): Promise<InspectedFile> {
    const { type, loader } = await examinations.take(workspace, () => examine(original));
    const file = { type, bytes: bytesOf(original) };
    if (!loader) return file;

    const preview = await Spool.open();
    spools.push(preview);
    const shown = await decodes.take(workspace, () => decodeImage(original, loader, preview, previewSide));
    return shown ? { ...file, image: { ...shown, preview: bytesOf(preview) } } : file;
  }

  return {
    append: (bytes) => original.append(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)),
    inspect,
    async close() {
      await Promise.all(spools.map((spool) => spool.close()));
    },
  };
}

function bytesOf(spool: Spool): Bytes {
  return { size: spool.bytes, chunks: () => spool.chunks() };
}
