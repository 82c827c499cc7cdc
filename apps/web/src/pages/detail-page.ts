import type { Output, ThreadlineError } from "@threadline/client";
import { html, nothing, type TemplateResult } from "lit";
import { resourceAddress } from "../address.ts";
import { samplePage } from "../samples/sample-page.ts";
import { coverageNote } from "../sign-in/coverage.ts";
import type { Page, PageContext } from "./page.ts";

export async function detailPage({ client, me, query }: PageContext): Promise<Page> {
  const resourceType = query.get("type") ?? "";
  const resourceId = query.get("id") ?? "";
  const timeline = await client.getTimeline({ resourceType, resourceId, limit: 1 }).catch((error: ThreadlineError) => {
    // The timeline element says that there is no access, and opens when there is.
    if (error.code !== "NOT_FOUND") throw error;
  });
  const item = resourceType === "github" ? timeline?.githubItems?.[0] : undefined;
  const heading = item?.title ?? timeline?.title ?? resourceId;
  const origin = item?.repository
    ? html`${me.isRestricted ? item.repository : html`<a href="?repository=${item.repositoryId}">${item.repository}</a>`} · #${item.number}`
    : `${resourceType} · ${resourceId}`;
  const top = html`<div class="detail-heading">
    <p class="muted">${origin}</p>
    <h1 dir="auto">${heading}</h1>
    <threadline-presence resource-type=${resourceType} resource-id=${resourceId}></threadline-presence>
  </div>`;
  const sample = timeline && me.workspace === "demo" && samplePage(top, { resourceType, resourceId });
  if (sample) return { title: heading, content: sample };
  const content = html`${top}
    ${timeline ? nothing : coverageNote(me)}
    ${timeline?.transferredTo ? transferNote(timeline.transferredTo) : nothing}
    ${timeline && me.role === "viewer" ? html`<p class="note">Your sign-in lets you read, but not comment.</p>` : nothing}
    <threadline-timeline resource-type=${resourceType} resource-id=${resourceId}></threadline-timeline>`;
  return { title: heading, content };
}

/** The timeline's own note leads to GitHub. This one leads to the issue's page here. */
function transferNote(to: NonNullable<Output<"getTimeline">["transferredTo"]>): TemplateResult {
  const address = resourceAddress({ resourceType: "github", resourceId: `${to.repositoryId}/${to.number}` });
  return html`<p class="note">This issue has moved to <a href=${address}>${to.repository}#${to.number}</a>.</p>`;
}
