/** Each `id` is the host's own, from `data-threadline-anchor`. */
export type Anchor = TextAnchor | { kind: "element"; id: string } | PointAnchor;

export interface TextAnchor {
  kind: "text";
  quote: string;
  /** The text around the quote, and its place, tell it from lookalikes. */
  prefix?: string;
  suffix?: string;
  start?: number;
  /** Of the element that holds it. */
  id?: string;
}

export interface PointAnchor {
  kind: "point";
  id: string;
  /** Fractions of that element, from its top left corner. */
  x: number;
  y: number;
}

export function quoteOf({ anchor }: { anchor?: Anchor }): string | undefined {
  return anchor?.kind === "text" ? anchor.quote : undefined;
}

/** The same for two anchors only if they are equal. */
export function anchorKey(anchor: Anchor): string {
  return JSON.stringify(anchor, ["kind", "id", "quote", "prefix", "suffix", "start", "x", "y"]);
}
