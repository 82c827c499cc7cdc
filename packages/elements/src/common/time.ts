import { html, type TemplateResult } from "lit";
import type { Session } from "../session/session.ts";
import { InnerElement } from "./inner-element.ts";

const UNITS = [
  ["day", 86_400_000],
  ["hour", 3_600_000],
  ["minute", 60_000],
] as const;
const RELATIVE_FOR_MS = 7 * 86_400_000;

// Making a formatter costs far more than using one.
const formatters = new Map<string | undefined, ReturnType<typeof createFormatters>>();

function createFormatters(locale?: string): {
  relative: Intl.RelativeTimeFormat;
  day: Intl.DateTimeFormat;
  full: Intl.DateTimeFormat;
} {
  return {
    relative: new Intl.RelativeTimeFormat(locale, { numeric: "auto", style: "short" }),
    day: new Intl.DateTimeFormat(locale, { dateStyle: "medium" }),
    full: new Intl.DateTimeFormat(locale, { dateStyle: "full", timeStyle: "short" }),
  };
}

/** A time that keeps itself current, without rendering what it stands in again. */
export class RelativeTime extends InnerElement {
  static override properties = { at: {}, session: { attribute: false } };
  declare at: string;
  declare session: Session;
  #timer?: ReturnType<typeof setInterval>;

  override connectedCallback(): void {
    super.connectedCallback();
    this.#timer = setInterval(() => this.requestUpdate(), 30_000);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    clearInterval(this.#timer);
  }

  override render(): TemplateResult {
    const { locale, strings } = this.session;
    const format = formatters.get(locale) ?? createFormatters(locale);
    formatters.set(locale, format);
    const date = new Date(this.at);
    const age = Date.now() - date.getTime();
    const [unit, size = 1] = UNITS.find(([, length]) => Math.abs(age) >= length) ?? [];
    const relative = unit ? format.relative.format(-Math.trunc(age / size), unit) : strings.justNow;
    return html`<time datetime=${this.at} title=${format.full.format(date)} dir="auto"
      >${Math.abs(age) < RELATIVE_FOR_MS ? relative : format.day.format(date)}</time
    >`;
  }
}

export function time(session: Session, at: string): TemplateResult {
  return html`<threadline-time class="meta" part="time" .session=${session} .at=${at}></threadline-time>`;
}
