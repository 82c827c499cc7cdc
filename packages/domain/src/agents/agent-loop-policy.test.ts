import { expect, it } from "vitest";
import { AgentLoopPolicy } from "./agent-loop-policy.ts";

const at = (time: string) => `2030-01-01T${time}:00.000Z`;
const ping = { id: "a", author: "ping", agent: true, agentTurn: 4, createdAt: at("12:00") } as const;
const own = { id: "b", parentId: "a", author: "pong", agent: true, createdAt: at("12:10") } as const;
const mention = { comment: ping, at: ping.createdAt };

it.each([
  ["a mention within the hour", { mention }, "12:59", 5],
  ["an older mention", { mention }, "13:00", 0],
  ["a person's comment", { mention, previous: { ...ping, author: "bo", agent: undefined } }, "12:00", 0],
  ["an agent's comment within the hour", { previous: ping }, "12:59", 5],
  ["an older one", { previous: ping }, "13:00", 0],
  ["an older one that mentions it", { previous: { ...ping, mentions: ["pong"] } }, "23:00", 5],
  ["an older one that mentions a group", { previous: { ...ping, mentionedGroups: ["bots"] } }, "23:00", 5],
  ["its own comment", { previous: { ...own, agentTurn: 7 } }, "23:00", 7],
  ["a mention that it has answered in this thread", { mention, previous: own }, "12:20", 0],
  ["a mention in this thread since it wrote", { mention: { ...mention, at: at("12:15") }, previous: own }, "12:20", 5],
  ["a mention in another thread", { mention, previous: { ...own, parentId: "c" } }, "12:20", 5],
])("counts the turn after %s", (_name, prompts, time, turn) => {
  expect(AgentLoopPolicy.turnOf("pong", prompts, at(time))).toBe(turn);
});
