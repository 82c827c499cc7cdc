import type { Intake } from "@threadline/application";
import { Spool } from "../../transfer/spool.ts";

export async function openIntake(_workspace: string): Promise<Intake> {
  const spool = await Spool.open();
  return {
    append: (bytes) => spool.append(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)),
    inspect: async () => ({
      type: "application/octet-stream",
      bytes: { size: spool.bytes, chunks: () => spool.chunks() },
    }),
    close: () => spool.close(),
  };
}
