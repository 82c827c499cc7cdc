import { randomBytes } from "node:crypto";
import { type ClientOptions, createClient } from "@threadline/client";
import { expect, it, vi } from "vitest";
import { RUN_1 } from "../support/fixtures.ts";
import { tokenFor } from "../support/server.ts";
import { useServer, useWorkspace } from "../support/workspace.ts";

const server = useServer({ THREADLINE_ATTACHMENT_MB: "1" });
const t = useWorkspace(server);
const token = (claims = {}) => tokenFor({ workspace: t.workspace, ...claims });
const clientWith = (options: Partial<ClientOptions> = {}) => createClient({ url: `${server.url}/`, token, ...options });
const input = { ...RUN_1, name: 'a "b"/é&+.bin', file: randomBytes(600_000) };

it("uploads with progress through the given fetch, and again with a new token", async () => {
  const send = vi.fn(fetch);
  const client = clientWith({ fetch: send, token: vi.fn(token).mockImplementationOnce(() => token({ exp: 1 })) });
  const onProgress = vi.fn();
  const { id, name } = await client.upload(input, { onProgress });
  expect([name, send.mock.calls.length]).toEqual([input.name, 2]);
  expect(onProgress).toHaveBeenCalledWith({ sent: 262_144, total: 600_000 });
  expect(onProgress).toHaveBeenLastCalledWith({ sent: 600_000, total: 600_000 });

  const [link] = await client.linksTo([id, "unknown"]);
  for (const copy of [await client.download({ id }), await fetch(link.url)]) {
    expect(input.file.equals(new Uint8Array(await copy.arrayBuffer()))).toBe(true);
  }
});

it("uploads an empty file", async () => {
  expect(await clientWith().upload({ ...input, file: "" })).toMatchObject({ size: 0 });
});

it("gives the server's refusal of a file over the limit", async () => {
  await expect(clientWith().upload({ ...input, file: new Uint8Array(30 * 2 ** 20) })).rejects.toMatchObject({
    code: "PAYLOAD_TOO_LARGE",
    data: { maxBytes: 2 ** 20 },
  });
});

it("stops an upload on its signal", async () => {
  const stop = new AbortController();
  const uploading = clientWith().upload(input, { signal: stop.signal, onProgress: ({ sent }) => sent && stop.abort() });
  await expect(uploading).rejects.toMatchObject({ name: "AbortError" });
});

it("gives up on an upload that is stuck, and does not repeat one that may have arrived", async () => {
  const stuck = clientWith({ timeoutMs: 10, fetch: () => new Promise(() => {}) });
  await expect(stuck.upload(input)).rejects.toMatchObject({ code: "UNAVAILABLE" });
  const failing = vi.fn(() => Promise.reject(new TypeError("fetch failed")));
  await expect(clientWith({ fetch: failing }).upload(input)).rejects.toMatchObject({ code: "UNAVAILABLE" });
  expect(failing).toHaveBeenCalledOnce();
});
