import { RUN_1 } from "./fixtures.ts";
import { tokenFor } from "./server.ts";

async function asMember(workspace: string) {
  return { authorization: `Bearer ${await tokenFor({ workspace })}` };
}

/** Resolves with the attachment, or rejects with the error body. */
export async function upload(url: string, workspace: string, body: Buffer<ArrayBuffer>) {
  const query = new URLSearchParams({ ...RUN_1, name: "data.bin" });
  const response = await fetch(`${url}/attachments?${query}`, {
    method: "POST",
    headers: await asMember(workspace),
    body,
  });
  if (!response.ok) throw await response.json();
  return (await response.json()) as { id: string };
}

export async function download(url: string, workspace: string, id: string, headers = {}) {
  const response = await fetch(`${url}/attachments/${id}`, { headers: { ...(await asMember(workspace)), ...headers } });
  return { status: response.status, bytes: Buffer.from(await response.arrayBuffer()) };
}
