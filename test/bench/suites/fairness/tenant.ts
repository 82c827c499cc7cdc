import { connect, type Socket } from "node:net";
import { SignJWT } from "jose";
import { type Request, sendForText } from "../../load/http.ts";

export type Sign = (claims: Record<string, unknown>) => Promise<string>;

export function signerWith(secret: string): Sign {
  return (claims) =>
    new SignJWT(claims)
      .setProtectedHeader({ alg: "HS256" })
      .setIssuedAt()
      .setExpirationTime("1d")
      .sign(Buffer.from(secret));
}

/** One user of a workspace, who has the service role so that no write limit applies. */
export async function tenantOf(url: string, sign: Sign, workspace: string, sub = "backend") {
  const token = await sign({ workspace, sub, roles: ["service"] });
  const headers = { authorization: `Bearer ${token}`, "content-type": "application/json" };
  const call = (method: Request["method"], path: string, input?: object) =>
    sendForText(url, { method, path, headers, body: input && JSON.stringify(input) });
  return { headers, call };
}

/** A connection that sends `text`, reads nothing and lasts until the signal. */
export function deafConnection(url: string, text: string, signal: AbortSignal): Socket {
  const { hostname: host, port } = new URL(url);
  const socket = connect({ host, port: Number(port), signal: AbortSignal.any([signal]) });
  socket.on("error", () => {}).pause();
  socket.write(text);
  return socket;
}

export function aborted(signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => (signal.aborted ? resolve() : signal.addEventListener("abort", () => resolve())));
}
