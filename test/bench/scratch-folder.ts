import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export const scratchFolder = mkdtempSync(join(tmpdir(), "threadline-bench-"));

process.on("exit", () => rmSync(scratchFolder, { recursive: true, force: true }));
