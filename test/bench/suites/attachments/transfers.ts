import { type IncomingMessage, request } from "node:http";
import { json, text } from "node:stream/consumers";
import { agent } from "../../load/http.ts";

export const RESOURCE = { resourceType: "run", resourceId: "1" };

export async function upload(origin: string, token: string, bytes: Buffer, resource = RESOURCE): Promise<string> {
  const query = new URLSearchParams({ ...resource, name: "file" });
  const answer = await json(await begin("POST", `${origin}/attachments?${query}`, token, bytes));
  return (answer as { id: string }).id;
}

/** Gives the number of bytes. One that is cut short throws. */
export async function download(url: string, token?: string): Promise<number> {
  let size = 0;
  for await (const chunk of await begin("GET", url, token)) size += chunk.length;
  return size;
}

async function begin(method: string, url: string, token?: string, body?: Buffer): Promise<IncomingMessage> {
  const headers = token ? { authorization: `Bearer ${token}` } : {};
  const response = await new Promise<IncomingMessage>((resolve, reject) => {
    request(url, { method, headers, agent }, resolve).on("error", reject).end(body);
  });
  if ((response.statusCode as number) < 300) return response;
  throw new Error(`${method} answered ${response.statusCode}: ${await text(response)}`);
}
