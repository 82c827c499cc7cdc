import { randomUUID } from "node:crypto";
import { join } from "node:path";
import type { Role } from "@threadline/domain";
import { SignJWT } from "jose";
import { freePort } from "../../support/free-port.ts";
import type { Options } from "../options.ts";
import { nameOf, WORKSPACE } from "../workload/comments.ts";
import { type ServerProcess, startServer } from "./server-process.ts";

const secret = randomUUID();

const STARTED_AT = Math.floor(Date.now() / 1000);

export async function startThreadline(
  label: string,
  env: Record<string, string>,
  { checkout, profileFolder, settings }: Options,
): Promise<ServerProcess> {
  const port = await freePort();
  const profiling = ["--cpu-prof", `--cpu-prof-dir=${profileFolder}`, `--cpu-prof-name=${label}.cpuprofile`];
  return startServer({
    label,
    port,
    nodeArgs: [...(profileFolder ? profiling : []), join(checkout, "bin/threadline.js"), "serve"],
    env: {
      PORT: String(port),
      THREADLINE_SECRET: secret,
      // The limiter still counts every write; it only never refuses one.
      THREADLINE_WRITES_PER_MINUTE: "1000000",
      ...settings,
      ...env,
    },
    readyCheck: { method: "GET", path: "/readyz", headers: {} },
  });
}

export function tokenFor(
  subject: string,
  role: Role = "member",
  resources?: string[],
  workspace: string = WORKSPACE,
): Promise<string> {
  return new SignJWT({ workspace, name: nameOf(subject), roles: [role], resources })
    .setProtectedHeader({ alg: "HS256" })
    .setSubject(subject)
    .setIssuedAt(STARTED_AT)
    .setExpirationTime("1d")
    .sign(new TextEncoder().encode(secret));
}
