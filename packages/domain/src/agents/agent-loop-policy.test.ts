import { expect, it } from "vitest";
import { AgentLoopPolicy } from "./agent-loop-policy.ts";

it("counts a mention as a turn for an hour", () => {
  const mention = { comment: { author: "ping", agent: true, agentTurn: 4 }, at: "2030-01-01T12:00:00.000Z" } as const;
  expect(AgentLoopPolicy.turnOf("pong", { mention }, "2030-01-01T12:59:59.000Z")).toBe(5);
  expect(AgentLoopPolicy.turnOf("pong", { mention }, "2030-01-01T13:00:00.000Z")).toBe(0);
  expect(AgentLoopPolicy.turnOf("pong", { mention, previous: { author: "bo" } }, mention.at)).toBe(0);
});
