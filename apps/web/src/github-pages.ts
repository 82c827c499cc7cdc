import { html, nothing } from "lit";
import { isBusy, pollingSection } from "./github-polling.ts";
import { list, nextPage, type Page, type PageContext, resourceAddress, when } from "./page.ts";

export async function githubPage({ client, me, query, cursor, reload }: PageContext): Promise<Page> {
  const [status, { repositories, nextCursor }] = await Promise.all([
    client.getGitHubStatus(),
    client.listGitHubRepositories({ cursor }),
  ]);
  const { connection, deliveries, lastReplay } = status;
  const rows = repositories.map(
    ({ id, fullName, description, lastSeenAt }) => html`<a href="?repository=${id}">
      <span class="grow"><strong>${fullName ?? id}</strong><small>${description ?? `Last active ${when(lastSeenAt)}`}</small></span>
    </a>`,
  );
  const content = html`<h1>GitHub</h1>
    ${list(rows, "No repository is mirrored yet.")} ${nextPage(query, nextCursor)}
    ${pollingSection(client, status, me.role === "admin" || me.role === "service", reload)}
    <h2>Webhook</h2>
    <p class="muted">
      ${connection.hasWebhookSecret ? "Point GitHub at" : html`An admin sets its secret with <code>PUT /github/connection</code>. Then point GitHub at`}
      <code>${connection.webhookPath}</code> on this server.
    </p>
    <dl class="figures">${Object.entries(deliveries).map(([outcome, count]) => html`<div><dt>${outcome}</dt><dd>${count.toLocaleString()}</dd></div>`)}</dl>
    ${lastReplay ? html`<p class="muted">Last replay: a ${lastReplay.mode} on ${when(lastReplay.createdAt)}, ${lastReplay.status}. ${lastReplay.error}</p>` : nothing}`;
  return { title: "GitHub", content, isChanging: status.sources.some(isBusy) };
}

export async function repositoryPage({ client, query, cursor }: PageContext): Promise<Page> {
  const repositoryId = Number(query.get("repository"));
  const { items, nextCursor } = await client.listGitHubItems({ repositoryId, cursor });
  const rows = items.map(({ number, title, kind, author, createdAt, merged, state }) => {
    const resourceId = `${repositoryId}/${number}`;
    return html`<a href=${resourceAddress({ resourceType: "github", resourceId })}>
      <span class="grow">
        <strong dir="auto">${title}</strong>
        <small>${kind === "issue" ? "Issue" : "Pull request"} #${number} · ${author?.login} · ${when(createdAt)}</small>
      </span>
      <threadline-count resource-type="github" resource-id=${resourceId}></threadline-count>
      <span class="chip">${merged ? "merged" : (state ?? "unknown")}</span>
    </a>`;
  });
  const title = items[0]?.repository ?? "Repository";
  return {
    title,
    content: html`<h1>${title}</h1>${list(rows, "No issues or pull requests yet.")}${nextPage(query, nextCursor)}`,
  };
}
