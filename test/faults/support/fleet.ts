import { SECRET } from "../../support/server.ts";
import { serverProcess } from "../../support/server-process.ts";

export interface Fleet {
  /** Takes the servers by turns, a dead one too, as a load balancer does until it notices. */
  nextUrl(): string;
  /** Resolves once the server's replacement is listening. */
  killAndRestart(index: number): Promise<void>;
}

/** Server processes on one database. */
export async function startFleet(size: number, databaseUrl: string): Promise<Fleet> {
  const env = {
    DATABASE_URL: databaseUrl,
    THREADLINE_SECRET: SECRET,
    THREADLINE_WRITES_PER_MINUTE: "1000000",
  };
  const servers = await Promise.all(Array.from({ length: size }, () => serverProcess(env)));
  const serverAt = (index: number) => servers[index] as (typeof servers)[number];
  let turn = 0;

  return {
    nextUrl: () => serverAt(turn++ % size).url,
    async killAndRestart(index) {
      const { code, stderr } = await serverAt(index).kill("SIGKILL");
      if (code !== null) throw new Error(`A server had already exited with code ${code}.\n${stderr}`);
      servers[index] = await serverProcess(env);
    },
  };
}
