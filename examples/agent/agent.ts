// An agent with no model behind it: mention it, and it counts the words of the thread.
import { setTimeout as pause } from "node:timers/promises";
import { createClient, type Output, type ThreadlineError } from "threadline/client";

type Notification = Output<"listNotifications">["notifications"][number];

const { THREADLINE_URL = "http://127.0.0.1:4680", THREADLINE_TOKEN, THINKING_MS = "2000" } = process.env;
if (!THREADLINE_TOKEN) throw new Error("Set THREADLINE_TOKEN to a member's token with agent: true.");
const client = createClient({ url: THREADLINE_URL, token: THREADLINE_TOKEN, timeoutMs: 15_000 });

async function answer({ link, threadId, actor }: Notification): Promise<void> {
  const resource = { resourceType: link.resourceType, resourceId: link.resourceId };
  await client.setPresence({ ...resource, threadId, state: "working", text: "Reading the thread…", ttl: 60 });
  await pause(Number(THINKING_MS));

  const { comment, replies } = await client.listReplies({ id: threadId, from: "end" });
  const words = [comment, ...replies].flatMap(({ body }) => body.match(/\S+/g) ?? []).length;
  await client.createComment({
    ...resource,
    parentId: threadId,
    body: `I count ${words} words.`,
    mentions: actor.agent ? [] : [actor.subject],
    // With this, a restart between the answer and the marking cannot post twice.
    idempotencyKey: `answer ${link.commentId}`,
  });
}

/** Any other refusal is final: the comment was answered before, has gone, or may not be answered. */
function mayPass({ code }: ThreadlineError): boolean {
  return code === "UNAVAILABLE" || code === "RATE_LIMITED" || code === "INTERNAL";
}

async function takeNext(): Promise<void> {
  const [next] = (await client.listNotifications({ unread: true, wait: 45, limit: 1 })).notifications;
  if (!next) return;
  if (next.kind === "comment_mention") {
    await answer(next).catch((error: ThreadlineError) => {
      if (mayPass(error)) throw error;
      console.log(`Not answered: ${error.message}`);
    });
    // Only a new reply ends the status by itself.
    await client
      .clearPresence({ resourceType: next.link.resourceType, resourceId: next.link.resourceId })
      .catch(() => {});
  }
  // One answer does for the earlier mentions in its thread too.
  await client.readNotifications(
    next.kind === "comment_mention" ? { threadId: next.threadId, upTo: next.id } : { ids: [next.id] },
  );
}

console.log(`Mention @${(await client.getCaller()).subject}.`);
for (;;) {
  await takeNext().catch((error: ThreadlineError) => (mayPass(error) ? pause(2_000) : Promise.reject(error)));
}
