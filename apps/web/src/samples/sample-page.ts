import { html, type TemplateResult } from "lit";
import { report } from "./report.ts";
import { results } from "./results.ts";

const SAMPLES = new Map([
  ["sample-report", { content: report, hint: "Select any text to comment on it." }],
  ["sample-results", { content: results, hint: "Comment on any cell, or click the chart to drop a pin." }],
]);

/** The demo workspace has content of its own for two resources, as a host's page would. */
export function samplePage(
  top: TemplateResult,
  { resourceType, resourceId }: Record<"resourceType" | "resourceId", string>,
): TemplateResult | undefined {
  const sample = SAMPLES.get(resourceId);
  return (
    sample &&
    html`<div class="sample">
      <div>
        ${top}
        <p class="muted">${sample.hint}</p>
        <threadline-annotations resource-type=${resourceType} resource-id=${resourceId}>${sample.content}</threadline-annotations>
      </div>
      <threadline-threads resource-type=${resourceType} resource-id=${resourceId}></threadline-threads>
    </div>`
  );
}
