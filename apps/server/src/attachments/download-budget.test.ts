import { EventEmitter } from "node:events";
import { expect, it } from "vitest";
import { downloadBudget } from "./download-budget.ts";

it("refuses a workspace past its share until a download ends, and no other workspace", () => {
  const takeShare = downloadBudget();
  const start = (workspace: string) => {
    const reply = { raw: new EventEmitter(), request: { raw: { socket: new EventEmitter() } } };
    takeShare(reply, { workspace, size: 25_000_000 });
    return reply;
  };
  const [first, second] = Array.from({ length: 256 }, () => start("busy"));
  expect(() => start("busy")).toThrow("too many downloads");
  first.raw.emit("finish");
  second.request.raw.socket.emit("close");
  for (const workspace of ["busy", "busy", "quiet"]) start(workspace);
  expect(() => start("busy")).toThrow("too many downloads");
});
