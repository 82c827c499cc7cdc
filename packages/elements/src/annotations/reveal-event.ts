import type { Anchor } from "@threadline/domain";

/** The user wants a thread whose anchor is not shown. Render it, and the page is scrolled to it. */
export type RevealEvent = CustomEvent<{ threadId: string; anchor: Anchor }>;
