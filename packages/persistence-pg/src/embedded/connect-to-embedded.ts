import type { Connection } from "../database/connect.ts";

/** Loads PGlite on demand, so a server on real PostgreSQL never pays for it. */
export async function connectToEmbedded(folder: string, onError: (error: unknown) => void): Promise<Connection> {
  const { openEmbedded } = await import("./open-embedded.ts");
  return openEmbedded(folder, onError);
}
