import type { Busy } from "@threadline/store";
import { html, nothing, type TemplateResult } from "lit";
import { PresencePart } from "./presence-part.ts";

const NAMED_TYPISTS = 3;
const SHOWN_WORKERS = 2;

/** It lies over the border that it follows, and so takes no room. It is no live region, which would never be quiet. */
export class BusyLine extends PresencePart {
  static override properties = { threadId: {} };
  declare threadId?: string | undefined;

  override render(): unknown {
    const isHere = ({ threadId }: Busy): boolean => threadId === this.threadId;
    const typing = this.state.typing.filter(isHere);
    const working = this.state.working.filter(isHere);
    if (typing.length + working.length === 0) return nothing;
    const more = working.length - SHOWN_WORKERS;
    return html`<div class="busy">
      ${working.slice(0, SHOWN_WORKERS).map((each) => this.#renderWorking(each))}
      ${more > 0 ? html`<p class="others" part="working">${this.view.strings.andMore(more)}</p>` : nothing}
      ${typing.length > 0 ? this.#renderTyping(typing) : nothing}
    </div>`;
  }

  #renderWorking({ person, text }: Busy): TemplateResult {
    const status = text || this.view.strings.working;
    return html`<p part="working" title=${status}><i></i><span class="name clip">${person.name}</span> <span class="clip" dir="auto">${status}</span></p>`;
  }

  #renderTyping(typing: Busy[]): TemplateResult {
    const { strings, locale } = this.view;
    const names = new Intl.ListFormat(locale).format(typing.map(({ person }) => person.name));
    const text = typing.length > NAMED_TYPISTS ? strings.manyTyping : strings.typing(names, typing.length);
    return html`<p part="typing" title=${text}><i></i><span class="clip">${text}</span></p>`;
  }
}
