import { execFile } from "node:child_process";
import { statSync } from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import pg from "pg";
import { cleanUp } from "../../support/cleanup.ts";
import { startThrowawayCluster } from "../../support/throwaway-cluster.ts";

/** A PostgreSQL that nothing else uses, so a test may crash it. */
export async function ownCluster() {
  const cluster = await startThrowawayCluster();
  if (!cluster) throw new Error("This test needs PostgreSQL's server programs to be installed.");
  cleanUp(cluster.stop);

  const client = new pg.Client(cluster.url);
  await client.connect();
  const { rows } = await client.query(
    "select current_setting('data_directory') as data, setting as binaries from pg_config where name = 'BINDIR'",
  );
  await client.end();
  const { data, binaries } = rows[0];
  const { uid, gid } = statSync(data);

  return {
    url: cluster.url,
    /** Stops without a checkpoint, so the start is a crash recovery. */
    async crashAndRestart(): Promise<void> {
      const args = ["restart", "--mode=immediate", "--wait", "--log=log", `--pgdata=${data}`];
      await promisify(execFile)(join(binaries, "pg_ctl"), args, { uid, gid, cwd: dirname(data) });
    },
  };
}
