import { expect } from "vitest";
import { ACME, BETA, HOST } from "./cast.ts";
import { type Answer, type Exchange, parseLines, type Request, send } from "./exchange.ts";

/** An export leaves out the change log, idempotency keys, the quarantine, and secrets with what needs them. */
const NOT_EXPORTED = [
  "listChanges",
  "streamChanges",
  "createComment",
  "postActivity",
  "listWebhooks",
  "listWebhookAttempts",
  "getGitHubStatus",
  "listGitHubQuarantine",
  "listGitHubRuns",
  "listGitHubReplays",
  "getGitHubReplay",
];

/** The recorded answers that an imported copy must give too. */
export function exportedPart(exchanges: Exchange[]): Exchange[] {
  return exchanges
    .filter(({ request }) => [ACME, BETA].includes(request.claims.workspace))
    .filter(({ request }) => !NOT_EXPORTED.includes(request.operation))
    .filter(({ request }) => !showsMarkerOfDeletedComment(request))
    .map(({ request, answer }) => ({ request, answer: withoutLogPosition(answer) }));
}

/** An export names a marker by its comment. This one moves to the comment before, which leaves the same unread. */
function showsMarkerOfDeletedComment({ claims, path }: Request): boolean {
  return claims.workspace === ACME && claims.sub === "cy" && path === "/timeline?resourceType=run&resourceId=counts";
}

/** An import appends to the log, so its end is elsewhere. */
function withoutLogPosition({ status, body: { changeCursor: _, ...body } }: Answer): Answer {
  if (!body.header) return { status, body };
  const { head: _head, ...header } = body.header;
  return { status, body: { ...body, header } };
}

export async function exportFrom(url: string, workspace: string): Promise<string> {
  return (await send(url, { claims: { workspace, ...HOST }, method: "GET", path: "/workspace/export" })).text();
}

export async function importInto(url: string, file: string): Promise<void> {
  const [{ workspace }] = parseLines(file);
  const claims = { workspace, ...HOST };
  const response = await send(url, { claims, method: "POST", path: "/workspace/import", body: file });
  expect(await response.json()).toMatchObject({ refused: 0, refusals: [] });
}
