import { buffer } from "node:stream/consumers";
import { examine } from "../../apps/server/src/attachments/intake/examine.ts";
import { openIntake } from "../../apps/server/src/attachments/intake/open-intake.ts";
import { Spool } from "../../apps/server/src/transfer/spool.ts";

export async function inspected(file: Buffer, { side = 960, workspace = "acme" } = {}) {
  const intake = await openIntake(workspace);
  try {
    await intake.append(file);
    const { type, image } = await intake.inspect(side);
    return { type, image: image && { ...image, preview: await buffer(image.preview.chunks()) } };
  } finally {
    await intake.close();
  }
}

/** This decodes nothing, and so is quick. */
export async function examined(file: Buffer) {
  const spool = await Spool.open();
  try {
    await spool.append(file);
    return { ...(await examine(spool)), cleaned: await buffer(spool.chunks()) };
  } finally {
    await spool.close();
  }
}
