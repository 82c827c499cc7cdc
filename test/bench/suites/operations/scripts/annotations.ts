import { commentBody } from "../../../workload/text.ts";
import type { Script } from "../script.ts";

export const annotations: Record<string, Script> = {
  async "read-anchors"({ time, ref }) {
    await time("listAnchors", ref, { variant: "up to 1,000" });
    await time("listAnchors", { ...ref, anchorId: "cell-3" }, { variant: "one" });
    await time("getTimeline", { ...ref, anchorId: "cell-3" }, { variant: "one anchor" });
  },

  async "write-anchors"({ time, call, ref, random }) {
    const anchor = { kind: "text", quote: commentBody(random) } as const;
    const { id } = await time("createComment", { ...ref, body: commentBody(random), anchor }, { variant: "anchored" });
    await time("moveAnchor", { id, anchor: { kind: "element", id: "chart" } });
    await time("removeAnchor", { id });
    await call("deleteComment", { id });
  },
};
