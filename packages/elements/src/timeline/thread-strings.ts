import type { Anchor, TextAnchor } from "@threadline/domain";

export const threadStrings = {
  anchorLabel: ({ kind, id }: Exclude<Anchor, TextAnchor>): string => `${kind === "point" ? "Pin on" : "On"} ${id}`,
  threads: "Threads",
  threadStatus: { open: "Open", resolved: "Resolved" },
  noThreads: { open: "No open threads", resolved: "No resolved threads" },
  placement: { hidden: "Hidden", detached: "Detached" },
};
