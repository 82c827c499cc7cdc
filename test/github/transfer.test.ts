import { expect, it } from "vitest";
import { cleanUp } from "../support/cleanup.ts";
import { newWorkspace } from "../support/fixtures.ts";
import { tokenFor } from "../support/server.ts";
import { overHttp } from "../support/transports.ts";
import { useServer, useWorkspace } from "../support/workspace.ts";
import { startFakeGitHub } from "./fake/fake-github.ts";
import { mirrored, truthOf } from "./truth.ts";

const github = await startFakeGitHub();
cleanUp(github.stop);
const server = useServer({ THREADLINE_GITHUB_API_URL: github.url });
const t = useWorkspace(server);

async function request(workspace: string, path: string, body?: string) {
  const headers = { authorization: `Bearer ${await tokenFor({ workspace, roles: ["service"] })}` };
  return fetch(server.url + path, { method: body ? "POST" : "GET", body, headers });
}
const exportOf = async (workspace: string) => (await request(workspace, "/workspace/export")).text();
const load = async (workspace: string, file: string) => (await request(workspace, "/workspace/import", file)).json();
const eventsIn = (file: string) => file.split("\n").filter((line) => line.includes('"githubEvent"'));

it("does not repeat polled events when an export is imported again, here or elsewhere", async () => {
  const { world } = github;
  const app = world.addRepository("acme/app");
  world.comment(world.open(app));
  world.push(app);
  await t.host.addGitHubRepository({ fullName: "acme/app" });
  // Enrichment logs events too.
  await expect.poll(() => t.host.getGitHubStatus()).toMatchObject({ sources: [{ backfilling: false }] });
  await expect.poll(async () => Object.keys((await t.host.getGitHubStatus()).enrichment)).toEqual(["complete"]);
  const file = await exportOf(t.workspace);
  const events = eventsIn(file);

  const copy = newWorkspace();
  expect(await load(copy, file)).toMatchObject({ refused: 0, imported: { githubEvent: events.length } });
  for (const workspace of [t.workspace, copy]) {
    expect((await load(workspace, file)).imported).not.toHaveProperty("githubEvent");
    expect(eventsIn(await exportOf(workspace))).toEqual(events);
    const reader = await overHttp(server.url, { workspace });
    expect(await mirrored((name, input) => reader[name]({ ...input, limit: 200 }), app.id)).toEqual(truthOf(app));
  }
});
