import { chmodSync, closeSync, existsSync, fsyncSync, openSync, readdirSync, renameSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { type Extension, PGlite } from "@electric-sql/pglite";

interface NodeFs {
  realPath(node: unknown): string;
  stream_ops: { fsync?(stream: { nfd?: number; node: unknown }): number };
}

// As shipped, PGlite turns fsync off (-F) and its file system ignores the call. fdatasync is ignored either way.
const START_PARAMS = [
  ...PGlite.defaultStartParams.filter((param) => param !== "-F"),
  ...["wal_sync_method=fsync", "timezone=UTC", "enable_seqscan=off"].flatMap((setting) => ["-c", setting]),
];

const realFsync: Extension = {
  name: "fsync",
  async setup(_pglite, options) {
    return { emscriptenOpts: { ...options, preRun: [...(options.preRun ?? []), giveFsync] } };
  },
};

function giveFsync({ NODEFS }: { NODEFS: NodeFs }): void {
  NODEFS.stream_ops.fsync = ({ nfd, node }) => {
    if (nfd === undefined) flush(NODEFS.realPath(node));
    else fsyncSync(nfd);
    return 0;
  };
}

export async function openDurablePglite(folder: string): Promise<PGlite> {
  if (!existsSync(folder)) await createCluster(folder);
  return PGlite.create(folder, { startParams: START_PARAMS, extensions: { realFsync } });
}

/** Built beside its place and then renamed, so a crash during the first start leaves no half-made database. */
async function createCluster(folder: string): Promise<void> {
  const draft = `${folder}.new`;
  rmSync(draft, { recursive: true, force: true });
  await (await PGlite.create(draft)).close();
  for (const file of readdirSync(draft, { recursive: true, encoding: "utf8" })) flush(join(draft, file));
  // PGlite leaves some of its files writable by everyone.
  chmodSync(draft, 0o700);
  renameSync(draft, folder);
  flush(dirname(folder));
}

function flush(path: string): void {
  // Windows flushes only what is open for writing, which a folder cannot be.
  if (process.platform === "win32") return;
  const file = openSync(path, "r");
  fsyncSync(file);
  closeSync(file);
}
