import { Agent, request as httpRequest } from "node:http";
import { text } from "node:stream/consumers";

export interface Request {
  method: "GET" | "POST" | "PUT" | "PATCH" | "DELETE";
  path: string;
  headers: Record<string, string>;
  body?: string;
}

/** A request, and how to get from its JSON answer to a shape that both sides share. */
export interface Exchange<Result> {
  request: Request;
  read(answer: unknown): Result;
}

// node:http rather than fetch, which costs several times the CPU and would slow the seeding.
export const agent = new Agent({ keepAlive: true, maxSockets: 64 });

export function closeConnections(): void {
  agent.destroy();
}

export async function send<Result>(
  origin: string,
  { request, read }: Exchange<Result>,
  through = agent,
): Promise<Result> {
  return read(JSON.parse(await sendForText(origin, request, through)));
}

export async function sendForText(origin: string, request: Request, through = agent): Promise<string> {
  const { method, path, headers } = request;
  const { status, body } = await new Promise<{ status: number; body: string }>((resolve, reject) => {
    const outgoing = httpRequest(origin + path, { method, headers, agent: through, timeout: 30_000 }, (response) => {
      text(response).then((body) => resolve({ status: response.statusCode ?? 0, body }), reject);
    });
    outgoing.on("timeout", () => outgoing.destroy(new Error(`${method} ${path} timed out.`)));
    outgoing.on("error", reject).end(request.body);
  });
  if (status < 200 || status > 299) throw new Error(`${method} ${path} answered ${status}: ${body}`);
  return body;
}

export function toWireFormat(origin: string, { method, path, headers, body = "" }: Request): string {
  const allHeaders = {
    host: new URL(origin).host,
    ...headers,
    ...(body && { "content-length": Buffer.byteLength(body) }),
  };
  const headerLines = Object.entries(allHeaders).map(([name, value]) => `${name}: ${value}`);
  return [`${method} ${path} HTTP/1.1`, ...headerLines, "", body].join("\r\n");
}
