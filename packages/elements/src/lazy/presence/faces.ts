import type { Present } from "@threadline/store";
import { html, nothing, type TemplateResult } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { avatar } from "../../common/avatar.ts";
import { Popup } from "../../common/popup.ts";
import { PresencePart } from "./presence-part.ts";

const FACES = 4;

const subjectOf = ({ subject }: Present): string => subject;

/** A few avatars on one button, which opens the list of names. */
export class Faces extends PresencePart {
  readonly #popup = new Popup<"list">(this);

  override willUpdate(): void {
    super.willUpdate();
    if (this.state.total === 0) this.#popup.close(false);
  }

  override render(): unknown {
    const { people, total } = this.state;
    if (total === 0) return nothing;
    const { strings, locale } = this.view;
    const shown = people.slice(0, FACES);
    const more = total - shown.length;
    const names = shown.map(({ name, agent }) => (agent ? `${name} (${strings.agent})` : name));
    const label = `${strings.present(total)}: ${[...names, ...(more > 0 ? [strings.andMore(more)] : [])].join(", ")}`;
    return html`<span class="anchor">
      <button class="faces loose" part="faces" aria-label=${label} aria-haspopup="dialog" aria-expanded=${!!this.#popup.open}
        @click=${(event: Event) => this.#popup.toggle("list", event)}>
        ${repeat(shown, subjectOf, face)}
        ${more > 0 ? html`<span class="more" part="overflow" dir="ltr">+${more.toLocaleString(locale)}</span>` : nothing}
      </button>
      ${this.#popup.open ? this.#renderList() : nothing}
    </span>`;
  }

  #renderList(): TemplateResult {
    const { people, total } = this.state;
    const { strings } = this.view;
    return html`<div class="popup people" popover="manual" part="panel" role="dialog" aria-label=${strings.present(total)} tabindex="0">
      <ul>${repeat(people, subjectOf, (person) => this.#renderPerson(person))}</ul>
      ${total > people.length ? html`<p class="note">${strings.andMore(total - people.length)}</p>` : nothing}
    </div>`;
  }

  #renderPerson(person: Present): TemplateResult {
    const { strings, session } = this.view;
    const work = this.state.working.find((each) => each.person.subject === person.subject);
    return html`<li part="person">
      <div class="row">
        ${face(person)}<span class="name clip">${person.name}</span>
        ${person.agent ? html`<span class="tag" part="agent">${strings.agent}</span>` : nothing}
        ${person.subject === session.getState().me?.subject ? html`<span class="meta">${strings.you}</span>` : nothing}
      </div>
      ${work ? html`<p class="note" dir="auto">${work.text || strings.working}</p>` : nothing}
    </li>`;
  }
}

function face(person: Present): TemplateResult {
  return html`<span class="face ${person.agent ? "agent" : ""}" title=${person.name}>${avatar(person)}</span>`;
}
