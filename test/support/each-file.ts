import fc from "fast-check";
import { afterAll } from "vitest";
import { undoSetUps } from "./cleanup.ts";

fc.configureGlobal({ seed: Number(process.env.TEST_SEED ?? 1) });

afterAll(undoSetUps);
