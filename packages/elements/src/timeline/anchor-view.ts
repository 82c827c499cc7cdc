import type { Anchor } from "@threadline/domain";
import { html, nothing } from "lit";
import type { Strings } from "../strings.ts";

/** What a thread is about: its quote, or else a label for its element. */
export function anchorView(strings: Strings, anchor: Anchor | undefined): unknown {
  if (anchor?.kind === "text")
    return html`<q class="about" part="quote" dir="auto" title=${anchor.quote}>${anchor.quote}</q>`;
  const label = anchor && strings.anchorLabel(anchor);
  return label ? html`<span class="about" part="anchor-label" dir="auto">${label}</span>` : nothing;
}
