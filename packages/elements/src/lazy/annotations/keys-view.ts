import { html, nothing, type TemplateResult } from "lit";
import type { Strings } from "../../strings.ts";
import type { Chooser } from "./input/chooser.ts";

interface Keys {
  strings: Strings;
  count: number;
  canWrite: boolean;
  chooser: Chooser | undefined;
  browse(): void;
  choose(): void;
  onChooserKey(event: KeyboardEvent): void;
  onChooserBlur(): void;
}

/** The two tab stops that lead to every thread and every place. */
export function keysView({ strings, count, canWrite, chooser, ...on }: Keys): unknown {
  if (count === 0 && !canWrite) return nothing;
  // Screen readers keep the arrow keys for themselves, except in an application.
  const cursor = (each: Chooser): TemplateResult =>
    html`<div class="note" role="application" tabindex="-1" aria-label=${strings.choosePlace} aria-describedby="hint"
      @keydown=${on.onChooserKey} @blur=${on.onChooserBlur}><span id="hint">${each.isPinning ? strings.pinHint : strings.chooseHint}</span></div>`;
  return html`<div class="keys card">
    <button class="button" ?hidden=${count === 0 || !!chooser} aria-haspopup="dialog" @click=${on.browse}>${strings.openThreads(count)}</button>
    <button class="button choose" ?hidden=${!canWrite || !!chooser} @click=${on.choose}>${strings.choosePlace}</button>
    ${chooser ? cursor(chooser) : nothing}
    <span class="unseen" role="status">${chooser?.isPinning ? strings.pinHint : ""} <span>${chooser?.description}</span></span>
  </div>`;
}
