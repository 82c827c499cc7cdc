import { beforeEach, expect, it } from "vitest";
import { RUN_1 } from "../support/fixtures.ts";
import { useServer, useWorkspace } from "../support/workspace.ts";

const team = useWorkspace(useServer());
const NAMES = ["ping", "pong", "pang"];
let agents = [];

beforeEach(async () => {
  agents = await Promise.all(NAMES.map((sub) => team.as({ sub, agent: true })));
  await Promise.all(agents.map((agent) => agent.getCaller()));
});

/** Each agent in turn is woken and answers, mentioning the next. Returns how many answers were taken. */
async function loop(size: number, answer: (agent, notification, next: string) => Promise<unknown>) {
  for (let turn = 0; turn < 30; turn++) {
    const agent = agents[turn % size];
    let mention: object | undefined;
    while (!mention) {
      const { notifications } = await agent.listNotifications({ unread: true, wait: 20 });
      await agent.readNotifications({ ids: notifications.map(({ id }) => id) });
      mention = notifications.find(({ kind }) => kind === "comment_mention");
    }
    const outcome = await answer(agent, mention, NAMES[(turn + 1) % size]).catch((error) => error);
    if (!outcome.code) continue;
    expect(outcome).toMatchObject({ code: "FORBIDDEN", data: { agentTurns: 20 } });
    return turn;
  }
}

it("ends a loop in a thread, until a person replies", async () => {
  const { id } = await team.post({ body: "Begin, @ping" });
  const reply = (agent, next: string) => agent.createComment({ ...RUN_1, parentId: id, body: `Your turn, @${next}` });
  expect(await loop(2, (agent, _mention, next) => reply(agent, next))).toBe(21);
  await expect(reply(agents[1], "nobody")).rejects.toMatchObject({ code: "FORBIDDEN" });
  expect(await agents[1].createComment({ ...RUN_1, body: "We are stuck, @bo" })).toMatchObject({ mentions: ["bo"] });

  await team.post({ parentId: id, body: "Go on" });
  const first = await reply(agents[1], "nobody");
  expect(await agents[1].editComment({ id: first.id, body: "Thanks, @pang" })).not.toHaveProperty("agentTurn");
  expect(await reply(agents[1], "ping")).not.toHaveProperty("agentTurn");
  expect(await reply(agents[0], "pong")).toMatchObject({ agentTurn: 1 });
});

it("lets an agent with a claim call no stranger who is an agent, past the limit or by an edit", async () => {
  await team.ana.getCaller();
  const ping = await team.as({ sub: "ping", agent: true, resources: ["run:1"] });
  const body = "@pang @ana";
  const stored = async ({ id }) => (await team.bo.getComment({ id })).mentions;
  const [calling, quiet] = [
    await ping.createComment({ ...RUN_1, body }),
    await ping.createComment({ ...RUN_1, body: "Hi" }),
  ];
  expect(await stored(calling)).toEqual(["pang", "ana"]);

  const { id } = await team.post({ body: "Begin, @pong" });
  agents = [agents[1], ping];
  const reply = (agent) => agent.createComment({ ...RUN_1, parentId: id, body: "Yours", mentions: ["ping", "pong"] });
  expect(await loop(2, reply)).toBe(21);
  expect(await stored(await ping.createComment({ ...RUN_1, body }))).toEqual(["ana"]);
  expect(await stored(await ping.editComment({ id: quiet.id, body }))).toEqual(["ana"]);
});

it("ends one among three agents that start new threads on new resources", async () => {
  await team.post({ body: "Begin, @ping" });
  const start = (agent, { id }, next: string) => agent.createComment({ ...RUN_1, resourceId: id, body: `@${next}` });
  expect(await loop(3, start)).toBe(21);
});

it.each([
  ["nobody", "Noted", 21],
  ["a person", "Noted, @bo", 22],
])("ends one between followers who start threads that mention %s, until a person does", async (_name, body, taken) => {
  const pair = agents.slice(0, 2);
  for (const agent of pair) await agent.setFollow({ ...RUN_1, state: "following" });
  async function answer(agent, prompt: { id: string }) {
    const latest = async () => (await agent.listNotifications({ limit: 1 })).notifications[0]?.link.commentId;
    await expect.poll(latest, { interval: 5 }).toBe(prompt.id);
    return agent.createComment({ ...RUN_1, body });
  }
  let last = await team.post();
  for (let turn = 0; turn < taken; turn++) last = await answer(pair[turn % 2], last);
  await expect(answer(pair[taken % 2], last)).rejects.toMatchObject({ data: { agentTurns: 20 } });
  expect(await answer(pair[taken % 2], await team.post())).not.toHaveProperty("agentTurn");
});

it("ends one that goes through edits", async () => {
  await team.post({ body: "Begin, @ping" });
  const edit = async (agent, _mention, next: string) => {
    const { id } = await agent.createComment({ ...RUN_1, body: "Thinking" });
    return agent.editComment({ id, body: `@${next}` });
  };
  expect(await loop(2, edit)).toBe(21);
});

it("keeps a reply's turn when an edit adds a mention", async () => {
  const { id } = await agents[0].createComment({ ...RUN_1, body: "Failed" });
  const reply = await agents[1].createComment({ ...RUN_1, parentId: id, body: "Thinking" });
  expect(await agents[1].editComment({ id: reply.id, body: "A time-out, @ping" })).toMatchObject({ agentTurn: 1 });
});

it("leaves alone an agent that reports many times, and one that answers each report", async () => {
  const [reporter, helper] = agents;
  const log = await reporter.createComment({ ...RUN_1, body: "Log" });
  for (let run = 0; run < 25; run++) {
    expect(await reporter.createComment({ ...RUN_1, parentId: log.id, body: "Step" })).not.toHaveProperty("agentTurn");
    const { id } = await reporter.createComment({ ...RUN_1, body: "Failed, @pong" });
    expect(await helper.createComment({ ...RUN_1, parentId: id, body: "A time-out" })).toMatchObject({ agentTurn: 1 });
  }
});
