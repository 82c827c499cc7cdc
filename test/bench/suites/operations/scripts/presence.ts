import { setTimeout as sleep } from "node:timers/promises";
import { SUBJECTS } from "../../../workload/comments.ts";
import type { Script } from "../script.ts";

// A server stores presence ten times a second at most, and this measures one that is quiet.
const PAUSE_MS = 100;

export const presence: Record<string, Script> = {
  async "write-presence"({ time, call, ref, shape }) {
    const crowd = SUBJECTS.slice(1, shape.name === "small" ? 3 : 1_000);
    if ((await call("getPresence", ref)).total < crowd.length) {
      await Promise.all(crowd.map((subject) => call("setPresence", { ...ref, state: "viewing" }, { subject })));
    }
    await sleep(PAUSE_MS);
    await time("setPresence", { ...ref, state: "typing" });
    await time("getPresence", ref);
    await sleep(PAUSE_MS);
    await time("clearPresence", ref);
  },
};
