import { setTimeout as sleep } from "node:timers/promises";
import type { MailServer } from "../../servers/mail-server.ts";
import { RESOURCE_TYPE } from "../../workload/comments.ts";
import { backendOf } from "./seed.ts";
import { addressOf, QUIET } from "./shapes.ts";

const PAUSE_MS = 100;

/** Reads a timeline, and mentions somebody whenever their last mail has come, until the backlog is gone. */
export async function useQuietWorkspace(origin: string, smtp: MailServer, isOver: () => boolean) {
  const { call, mention, addMembers } = await backendOf(origin, QUIET);
  await addMembers(["ana"]);
  const requestMs: number[] = [];
  const mailMs: number[] = [];
  let mentionedAt: number | undefined;
  smtp.onMail((address) => {
    if (address !== addressOf(QUIET, "ana") || mentionedAt === undefined) return;
    mailMs.push(performance.now() - mentionedAt);
    mentionedAt = undefined;
  });

  while (!isOver()) {
    const start = performance.now();
    mentionedAt ??= start;
    if (mentionedAt === start) await mention("1", ["ana"]);
    else await call("GET", `/timeline?resourceType=${RESOURCE_TYPE}&resourceId=1&from=end`);
    requestMs.push(performance.now() - start);
    await sleep(PAUSE_MS);
  }
  // A mail that has not come yet counts with the time that it has taken so far.
  if (mentionedAt !== undefined) mailMs.push(performance.now() - mentionedAt);
  return { requestMs, mailMs };
}
