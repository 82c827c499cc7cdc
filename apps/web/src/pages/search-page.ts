import type { Output } from "@threadline/client";
import { html, nothing } from "lit";
import { resourceAddress } from "../address.ts";
import { coverageNote } from "../sign-in/coverage.ts";
import { nextPage, type Page, type PageContext, when } from "./page.ts";
import { filtersIn, searchFilters } from "./search-filters.ts";
import { list } from "./steady-list.ts";

type Snippet = Output<"searchComments">["comments"][number]["snippet"];

export async function searchPage(context: PageContext): Promise<Page> {
  const { client, me, query, cursor } = context;
  const q = query.get("q") ?? "";
  const filters = filtersIn(query);
  const [{ comments, members, nextCursor }, some] = await Promise.all([
    client.searchComments({ q, ...filters, cursor }),
    client.listMembers({ limit: 100 }),
  ]);
  const nameOf = (subject: string): string => members.find((member) => member.subject === subject)?.name ?? subject;
  const rows = comments.map(({ id, snippet, quote, author, resourceType, resourceId, resourceTitle, createdAt }) => {
    const content = html`<a href=${resourceAddress({ resourceType, resourceId, commentId: id })}>
      <span class="grow">
        <strong dir="auto">${resourceTitle ?? `${resourceType} ${resourceId}`}</strong>
        ${quote ? html`<q class="quoted" dir="auto">${quote}</q>` : nothing}
        <span class="snippet" dir="auto">${marked(snippet)}</span>
        <small><bdi>${nameOf(author)}</bdi> · ${when(createdAt)}</small>
      </span>
    </a>`;
    return { key: id, content };
  });
  const whenEmpty = Object.keys(filters).length > 0 ? "No comment matches, with these filters." : "No comment matches.";
  // In a large workspace, the people in the results are the ones worth offering.
  const content = html`<h1>Results for “<bdi>${q}</bdi>”</h1>
    ${coverageNote(me)} ${searchFilters(context, [...some.members, ...members])}
    ${list(rows, whenEmpty)} ${nextPage(query, nextCursor)}`;
  return { title: "Search", key: `search ${q} ${cursor}`, content };
}

function marked({ text, ranges }: Snippet): unknown[] {
  const pieces = ranges.map(
    ({ start, end }, index) =>
      html`${text.slice(ranges[index - 1]?.end ?? 0, start)}<mark>${text.slice(start, end)}</mark>`,
  );
  return [...pieces, text.slice(ranges.at(-1)?.end ?? 0)];
}
