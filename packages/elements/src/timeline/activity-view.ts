import type { TimelineEntry } from "@threadline/client";
import { html, nothing, type TemplateResult } from "lit";
import { icon } from "../common/icons.ts";
import { time } from "../common/time.ts";
import type { View } from "../common/view.ts";

export function activityView(view: View, entry: Extract<TimelineEntry, { type: "activity" }>): TemplateResult {
  const { actor, text, occurredAt } = entry.activity;
  return html`<p class="event loose" part="activity">
    <span>${icon("dot")}</span>
    <span>${actor ? html`<span class="name">${view.session.people.get(actor).name}</span>` : nothing} <bdi>${text}</bdi> ${time(view, occurredAt)}</span>
  </p>`;
}
