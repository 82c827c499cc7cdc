import { readSettings, startServer } from "@threadline/server/standalone";
import { SignJWT } from "jose";
import { pino } from "pino";
import { inject } from "vitest";
import { cleanUp } from "./cleanup.ts";

export const SECRET = "a-secret-for-tests-that-is-long-enough";

/** Signs any claims, malformed ones too. */
export function tokenFor(claims: Record<string, unknown>, secret = SECRET) {
  const now = Math.floor(Date.now() / 1000);
  return new SignJWT({ sub: "bo", roles: ["member"], iat: now, exp: now + 3600, ...claims })
    .setProtectedHeader({ alg: "HS256" })
    .sign(Buffer.from(secret));
}

export type TestServer = Awaited<ReturnType<typeof serverWith>>;

/** The real server, in this process, on a free port. */
export async function serverWith(env: Record<string, string>) {
  const logLines: string[] = [];
  const log = pino({ level: "debug" }, { write: (line) => logLines.push(line) });
  const server = await startServer(
    readSettings({
      PORT: "0",
      THREADLINE_SECRET: SECRET,
      THREADLINE_GITHUB_API_URL: inject("absentGitHubUrl"),
      ...env,
    }),
    log,
  );
  let stopped: Promise<void> | undefined;
  const stop = () => (stopped ??= server.stop());
  cleanUp(stop);
  return { url: server.url, logLines, stop };
}
