import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, it, vi } from "vitest";
import { cleanUp } from "../support/cleanup.ts";
import { RUN_1 } from "../support/fixtures.ts";
import { tokenFor } from "../support/server.ts";
import { useServer, useWorkspace } from "../support/workspace.ts";

const server = useServer();
const team = useWorkspace(server);
const AGENT = { sub: "counter", agent: true };

async function startAgent(thinkingMs: number) {
  const env = {
    THREADLINE_URL: server.url,
    THREADLINE_TOKEN: await tokenFor({ ...AGENT, workspace: team.workspace }),
    THINKING_MS: String(thinkingMs),
  };
  const child = spawn(process.execPath, ["--import", "tsx", "examples/agent/agent.ts"], {
    env,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const closed = once(child, "close");
  const kill = () => child.kill("SIGKILL") && closed;
  cleanUp(kill);
  await once(child.stdout, "data");
  return kill;
}

const eventually = (check: () => Promise<unknown>) => vi.waitFor(check, { timeout: 15_000 });

it("is woken by a mention, shows progress, and answers once, whenever it is killed", { timeout: 90_000 }, async () => {
  const killThinking = await startAgent(600_000);
  const { id } = await team.post({ body: "How long, @counter" });
  const present = async () => (await team.bo.getPresence(RUN_1)).present;
  const working = { subject: "counter", state: "working", threadId: id, text: "Reading the thread…" };
  await eventually(async () => expect(await present()).toEqual([working]));
  await killThinking();

  const agent = await team.as(AGENT);
  const isDone = async () => expect((await agent.listNotifications()).unreadCount).toBe(0);
  const killAfterAnswer = await startAgent(0);
  await eventually(isDone);
  await killAfterAnswer();
  await eventually(async () => expect(await present()).toEqual([]));

  // This is how the inbox stands after a crash between the answer and the marking.
  const { notifications } = await agent.listNotifications();
  await agent.unreadNotifications({ ids: [notifications[0].id] });
  await startAgent(0);
  await eventually(isDone);
  expect((await team.bo.listReplies({ id })).replies).toMatchObject([{ body: "I count 3 words.", agent: true }]);
  await eventually(async () => expect(await present()).toEqual([]));
});
