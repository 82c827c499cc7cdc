import { html, nothing, type TemplateResult } from "lit";

const HUES = 6;

export function avatar({ name, picture }: { name: string; picture?: string }): TemplateResult {
  const hue = [...name].reduce((sum, character) => (sum * 31 + (character.codePointAt(0) ?? 0)) % 1009, 0) % HUES;
  const initials = (name.match(/(?<![\p{L}\p{N}])[\p{L}\p{N}]/gu) ?? []).slice(0, 2).join("").toUpperCase();
  const hide = (event: Event): void => {
    (event.target as HTMLElement).hidden = true;
  };
  return html`<span class="avatar" part="avatar" data-hue=${hue} data-initials=${initials} aria-hidden="true"
    >${picture ? html`<img src=${picture} alt="" loading="lazy" referrerpolicy="no-referrer" @error=${hide} />` : nothing}</span
  >`;
}
