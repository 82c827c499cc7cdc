import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { expect } from "vitest";
import { cleanUp } from "../../support/cleanup.ts";
import { freePort } from "../../support/free-port.ts";

/** PgBouncer in transaction mode, with fewer connections than one server opens. Gives the URL that goes through it. */
export async function startPgBouncer(databaseUrl: string): Promise<string> {
  const url = new URL(databaseUrl);
  const port = await freePort();
  const folder = mkdtempSync(join(tmpdir(), "threadline-pgbouncer-"));
  cleanUp(() => rmSync(folder, { recursive: true, force: true }));
  chmodSync(folder, 0o755);
  writeFileSync(join(folder, "users"), `"${url.username}" "${url.password}"\n`);
  writeFileSync(
    join(folder, "pgbouncer.ini"),
    `[databases]
* = host=${url.hostname} port=${url.port}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = ${port}
unix_socket_dir =
auth_type = plain
auth_file = users
pool_mode = transaction
default_pool_size = 5
`,
  );

  // Debian installs it outside an ordinary user's path, and it refuses to run as root.
  const env = { PATH: [process.env.PATH, "/usr/sbin"].join(delimiter) };
  const idOfNobody = (flag: string) => Number(execFileSync("id", [flag, "nobody"], { encoding: "utf8" }));
  const user = process.getuid?.() === 0 ? { uid: idOfNobody("-u"), gid: idOfNobody("-g") } : {};
  const child = spawn("pgbouncer", ["pgbouncer.ini"], { cwd: folder, env, ...user });
  await once(child, "spawn").catch((cause) => {
    throw new Error("This test needs PgBouncer to be installed.", { cause });
  });
  const closed = once(child, "close");
  cleanUp(() => child.kill("SIGKILL") && closed);
  let log = "";
  child.stderr.on("data", (chunk) => (log += chunk));
  // Otherwise its crash would look like ours.
  child.on("close", () => child.killed || console.error(`PgBouncer stopped by itself.\n${log.slice(-2_000)}`));
  await expect.poll(() => log).toContain("process up");

  url.port = String(port);
  return url.href;
}
