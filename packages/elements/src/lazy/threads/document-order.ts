import type { AnchoredThread, AnchorsState } from "@threadline/store";

const LAST = Number.MAX_SAFE_INTEGER;
const RANKS = { placed: 0, unknown: 1, hidden: 2, detached: 3 };

/** What the page has not placed comes after the rest, by where its quote began. Equals keep their order. */
export function inDocumentOrder(threads: AnchoredThread[], placements: AnchorsState["placements"]): AnchoredThread[] {
  const ranked = threads.map((thread) => {
    const { id, anchor } = thread.comment;
    const placement = placements.get(id);
    const start = anchor?.kind === "text" ? anchor.start : undefined;
    const order = placement?.state === "placed" ? placement.order : (start ?? LAST);
    return { thread, rank: RANKS[placement?.state ?? "unknown"], order };
  });
  return ranked.sort((a, b) => a.rank - b.rank || a.order - b.order).map(({ thread }) => thread);
}
