import { tokenFor } from "./server.ts";

async function asHost(workspace: string) {
  return { authorization: `Bearer ${await tokenFor({ workspace, sub: "host", roles: ["service"] })}` };
}

export function jsonLines(records: unknown[]) {
  return records.map((record) => `${JSON.stringify(record)}\n`).join("");
}

export function recordsIn(file: string) {
  return file
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

export async function exportOf(url: string, workspace: string, path = "/workspace/export") {
  const response = await fetch(url + path, { headers: await asHost(workspace) });
  if (!response.ok) throw await response.json();
  return response.text();
}

/** Resolves with the report, or with the error body. */
export async function importInto(url: string, workspace: string, body: string | ReadableStream, query = "") {
  const request = { method: "POST", headers: await asHost(workspace), body, duplex: "half" };
  return (await fetch(`${url}/workspace/import${query}`, request)).json();
}
