import { createClient } from "@threadline/client";
import { expect, it } from "vitest";
import { tokenFor } from "../support/server.ts";
import { mcpClient, overStdio } from "../support/transports.ts";
import { useServer, useWorkspace } from "../support/workspace.ts";

const server = useServer({ THREADLINE_METRICS_TOKEN: "m".repeat(32) });
const t = useWorkspace(server);
const WAIT = { name: "wait_for_notifications", arguments: { wait: 300 } };

async function openStreams() {
  const response = await fetch(`${server.url}/metrics`, { headers: { authorization: `Bearer ${"m".repeat(32)}` } });
  return Number(/^threadline_streams (\d+)$/m.exec(await response.text())?.[1]);
}

it.each([
  [
    "hangs up",
    async (signal: AbortSignal) => {
      const client = createClient({ url: server.url, token: await tokenFor({ workspace: t.workspace }) });
      return () => client.listNotifications({ wait: 300 }, { signal });
    },
  ],
  [
    "closes its MCP client, having given null for the default",
    async (signal: AbortSignal) => {
      const client = await mcpClient(server.url, { workspace: t.workspace });
      signal.addEventListener("abort", () => client.close());
      return () => client.callTool({ ...WAIT, arguments: { wait: null } });
    },
  ],
  [
    "cancels over stdio",
    async (signal: AbortSignal) => {
      const client = await overStdio(server.url, { workspace: t.workspace });
      return () => client.callTool(WAIT, { signal });
    },
  ],
])("frees the stream of a waiting caller that %s", async (_name, connect) => {
  const before = await openStreams();
  const leaving = new AbortController();
  const wait = await connect(leaving.signal);
  const waiting = wait().catch(() => "left");
  await expect.poll(openStreams).toBe(before + 1);
  leaving.abort();
  expect(await waiting).toBe("left");
  await expect.poll(openStreams).toBe(before);
});
