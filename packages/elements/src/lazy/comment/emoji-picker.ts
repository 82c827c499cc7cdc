import { html, nothing, type TemplateResult } from "lit";
import { afterRender } from "../../common/after-render.ts";
import { loadEmoji } from "../../common/load-emoji.ts";
import type { View } from "../../common/view.ts";

const COMMON = ["👍", "❤️", "🎉", "😄", "👀", "🚀", "✅", "🙏", "🔥", "🤔", "😢", "👎"];
const COLUMNS = 6;

/** The common ones show at once. The rest, and the search, come with the list of emoji. */
export function emojiPicker({ strings }: View, pick: (emoji: string) => void): TemplateResult {
  const search = async (picker: HTMLElement): Promise<void> => {
    const loaded = await loadEmoji();
    if (loaded) loaded.showFound(picker, strings);
    else (picker.lastElementChild as HTMLElement).textContent = strings.loadFailed;
  };
  const onClick = ({ target }: Event): unknown => target instanceof HTMLButtonElement && pick(target.value);
  // On a phone the picker itself takes the focus, or a keyboard would cover it.
  return html`<div class="popup emoji" popover="manual" role="dialog" aria-label=${strings.addReaction}
    tabindex=${matchMedia("(pointer: coarse)").matches ? -1 : nothing} ${afterRender(search)}
    @input=${({ currentTarget }: Event) => search(currentTarget as HTMLElement)} @click=${onClick} @keydown=${onKey}>
    <input placeholder=${strings.searchEmoji} aria-label=${strings.searchEmoji} />
    <div class="choices">
      <div class="common">${COMMON.map((emoji, index) => html`<button value=${emoji} tabindex=${index ? -1 : 0}>${emoji}</button>`)}</div>
    </div>
    <p class="note" role="status"></p>
  </div>`;
}

/** While the search field has the focus, the first emoji counts as the chosen one. */
function onKey(event: KeyboardEvent): void {
  const { key, target, isComposing, keyCode } = event;
  const picker = event.currentTarget as HTMLElement;
  const field = picker.querySelector("input") as HTMLInputElement;
  const buttons = [...picker.querySelectorAll<HTMLElement>("div:not([hidden]) > button")];
  const step = { ArrowRight: 1, ArrowLeft: -1, ArrowDown: COLUMNS, ArrowUp: -COLUMNS }[key];
  const index = buttons.indexOf(target as HTMLElement);
  if (isComposing || keyCode === 229) return;
  if (index >= 0 && step) (buttons[Math.min(index + step, buttons.length - 1)] ?? field).focus();
  else if (index < 0 && key === "ArrowDown") buttons[0]?.focus();
  else if (key === "ArrowRight" && field.selectionStart === field.value.length) buttons[1]?.focus();
  // A search that has not been answered yet must not pick one of the common ones.
  else if (index < 0 && key === "Enter")
    picker.querySelector<HTMLElement>(`${field.value.trim() && ".found "}button`)?.click();
  else {
    if (/^(\S|Backspace)$/.test(key)) {
      field.focus();
      event.stopPropagation();
    }
    return;
  }
  event.preventDefault();
}
