import { type Client, createClient } from "@threadline/client";
import { signToken, type TokenClaims } from "../tokens/sign-token.ts";
import { discussReport, discussResults } from "./demo-anchors.ts";

export const DEMO_USERS = {
  one: { workspace: "demo", sub: "demo-one", name: "Demo One", roles: ["admin"] },
  two: { workspace: "demo", sub: "demo-two", name: "Demo Two", roles: ["member"] },
} satisfies Record<string, TokenClaims>;

/** Puts sample content in the workspace "demo", through the API like anyone else, unless it has been used before. */
export async function fillDemoWorkspace(url: string, secret: string, resourceTypes: readonly string[]): Promise<void> {
  const as = (claims: TokenClaims): Client => createClient({ url, token: () => signToken(secret, claims) });
  const host = as({ workspace: "demo", sub: "demo-host", roles: ["service"] });
  if ((await host.listMembers({ limit: 1 })).members.length > 0) return;

  const [one, two] = [as(DEMO_USERS.one), as(DEMO_USERS.two)];
  const agent = as({ workspace: "demo", sub: "demo-agent", name: "Demo Assistant", roles: ["member"], agent: true });
  const sample = (type: string, resourceId: string): { resourceType: string; resourceId: string } => ({
    resourceType: resourceTypes.includes(type) ? type : (resourceTypes[0] as string),
    resourceId,
  });
  const [run, dataset] = [sample("run", "sample-nightly"), sample("dataset", "sample-tickets")];
  await host.syncMembers({ members: Object.values(DEMO_USERS).map(({ sub, name }) => ({ subject: sub, name })) });
  await host.describeResource({ ...run, title: "Sample: nightly evaluation" });
  await host.describeResource({ ...dataset, title: "Sample: support tickets" });

  await discussResults(sample("run", "sample-results"), { host, one, two, agent });
  await discussReport(sample("run", "sample-report"), { host, one, two, agent });

  await two.createComment({
    ...dataset,
    body: "Before we freeze this:\n\n- [x] drop the duplicates\n- [ ] label the last 200 rows",
  });

  await host.postActivity({ ...run, kind: "started", actor: "demo-one", text: "started the run" });
  const settled = await two.createComment({ ...run, body: "Is this on the new prompt, or last week's?" });
  await one.createComment({ ...run, parentId: settled.id, body: "The new one." });
  await two.resolveThread({ id: settled.id });
  await host.postActivity({ ...run, kind: "finished", text: "Finished with 91.2% accuracy" });
  const { id } = await two.createComment({
    ...run,
    body: "Accuracy is down from **94.0%**. @demo-one, do you know what changed?",
  });
  const body = "Of the 34 new failures, 31 are time-outs in `fetch_context`. The limit went from 30 s to 10 s.";
  const finding = await agent.createComment({ ...run, parentId: id, body });
  for (const member of [one, two]) await member.addReaction({ id: finding.id, emoji: "👍" });
}
