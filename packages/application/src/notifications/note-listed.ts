import type { Caller, ThreadlineError } from "@threadline/domain";
import type { Context } from "../ports.ts";
import { agentInboxes } from "./tables.ts";

/** Remembers the newest notification that an agent has been given, so that its replies read no later one. */
export async function noteListed(context: Context, agent: Caller, newestId = 0): Promise<void> {
  const row = { recipient: agent.subject, listedUpTo: newestId };
  const lookup = agentInboxes.byKey({ recipient: row.recipient });
  const isNews = (known: typeof row | undefined): boolean => !known || known.listedUpTo < row.listedUpTo;
  if (!isNews(await context.read(agent.workspace).get(lookup))) return;
  await context
    .write(agent, { known: lookup }, ({ known }, tx) => {
      if (isNews(known)) tx.put(agentInboxes, row);
    })
    .catch((error: ThreadlineError) => {
      // A database that takes no writes still serves the inbox.
      if (error.code !== "UNAVAILABLE") throw error;
    });
}
