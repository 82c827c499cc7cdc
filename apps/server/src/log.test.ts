import { mkdtempSync, openSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { createLog } from "./log.ts";

it.each(["info", "warn"] as const)("writes the last of a burst of %s lines, though none follows", async (level) => {
  const folder = mkdtempSync(join(tmpdir(), "threadline-log-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const file = join(folder, "log");
  const log = createLog("info", openSync(file, "w"));
  log[level]("first");
  log[level]("second");
  await expect.poll(() => readFileSync(file, "utf8"), { timeout: 3_000 }).toMatch(/first.*\n.*second/);
});
