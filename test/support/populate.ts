import * as useCases from "@threadline/application";
import { RUN_1, RUN_2 } from "./fixtures.ts";
import { comment, issue, issueComment, issues, push } from "./github-payloads.ts";
import { fillMail } from "./mail.ts";
import { mirrorOn } from "./mirror.ts";
import { serverOver } from "./post.ts";
import { runFeed } from "./use-cases.ts";

/** Gives a workspace some of everything that the stores hold. `zed` has a hand in all of it, and writes CANARY. */
export async function populate(stores: useCases.Stores, workspace: string) {
  const mirror = mirrorOn(stores, workspace);
  const { context } = mirror;
  let tick = 0;
  context.clock = { now: () => new Date(Date.UTC(2025, 0, 1, 0, 0, tick++)).toISOString() };
  const as =
    (subject: string) =>
    (name: string, input = {}) =>
      useCases[name](context, { workspace, subject, role: "service" }, { limit: 100, ...input });
  const [host, zed, cy] = [as("host"), as("zed"), as("cy")];
  const run = (who: string, name: string, input: object) =>
    useCases[name](context, { workspace, subject: who, role: "service" }, input);

  await run("host", "syncMembers", {
    members: ["zed", "cy"].map((subject) => ({ subject, name: `Name of ${subject}`, email: `${subject}@example.com` })),
  });
  await run("host", "describeResource", { ...RUN_1, title: "Nightly" });
  // By the true time, or a server on the same database would find the upload expired.
  const today = serverOver(stores);
  today.clock = { now: () => new Date().toISOString() };
  const fileOf = async (subject: string, text: string) =>
    (await useCases.attachFile(today, { workspace, subject, role: "member" }, { ...RUN_1, name: `${text}.txt`, text }))
      .id;
  await fileOf("zed", "CANARY unsent");
  const answered = await zed("createComment", {
    ...RUN_1,
    body: "CANARY",
    mentions: ["cy"],
    anchor: { kind: "text", quote: "CANARY" },
    metadata: { quote: "CANARY" },
    attachments: [await fileOf("zed", "CANARY")],
    idempotencyKey: "k",
  });
  await zed("editComment", { id: answered.id, body: "CANARY again" });
  const answer = await cy("createComment", {
    ...RUN_1,
    parentId: answered.id,
    body: "An answer",
    mentions: ["zed", "di"],
    attachments: [await fileOf("cy", "Notes")],
  });
  await zed("createComment", { ...RUN_1, parentId: answered.id, body: "CANARY reply" });
  const alone = await zed("createComment", { ...RUN_2, body: "CANARY alone" });
  await zed("createComment", { ...RUN_2, parentId: alone.id, body: "CANARY to myself" });
  const other = await cy("createComment", { ...RUN_1, body: "Another thread" });
  for (const who of [zed, cy]) await who("addReaction", { id: other.id, emoji: "👍" });
  await zed("resolveThread", { id: other.id });
  await run("zed", "setFollow", { ...RUN_2, state: "following" });
  await run("cy", "setFollow", { ...RUN_1, threadId: other.id, state: "muted" });
  await host("postActivity", { ...RUN_1, kind: "published", actor: "zed", text: "published" });
  // Likewise, or that server would find the digests due, and gather them first.
  await runFeed(stores, workspace, 0, { clock: today.clock });
  await fillMail(stores, workspace, "zed");
  for (const who of ["zed", "cy"]) await run(who, "markResourceRead", { ...RUN_1, commentId: answered.id });
  const present = { ...RUN_1, state: "working", text: "CANARY" };
  await useCases.setPresence(
    { ...context, hasPresence: true },
    { workspace, subject: "zed", role: "service" },
    present,
  );
  await host("deactivateMember", { subject: "di" });

  await mirror.deliverAll(issues("opened", issue(0)), issueComment("created", comment(1)), push(2));
  await run("cy", "linkGitHubItem", { ...RUN_1, url: "https://github.com/acme/repo1/issues/1" });
  return { mirror, host, zed, cy, answered, answer, other };
}
