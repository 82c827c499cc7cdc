import { AgentLoopPolicy, type Comment, type Prompts } from "@threadline/domain";
import { stillErased } from "../members/still-erased.ts";
import { members, statusOf } from "../members/tables.ts";
import type { Write } from "../writer/write.ts";

/**
 * Those of the hidden mentions that a comment can take. An agent's refusal or higher turn would give one away, so an
 * agent whom it could call only at that price is dropped, as the erased are.
 */
export async function admissibleHidden(
  tx: Write,
  hidden: string[],
  { author, agentTurn = 0 }: Pick<Comment, "author" | "agentTurn">,
  prompts: Prompts | undefined,
): Promise<string[]> {
  const { statuses } = await tx.load({ statuses: hidden.map(statusOf) });
  const dropped = await stillErased(tx, hidden, statuses);
  const turn = prompts ? AgentLoopPolicy.turnOf(author, prompts, tx.now) : 0;
  if (turn > agentTurn || AgentLoopPolicy.isPastLimit(turn)) {
    const found = await tx.getAll(hidden.map((subject) => members.byKey({ subject })));
    for (const { subject, agent } of found) if (agent) dropped.add(subject);
  }
  return hidden.filter((subject) => !dropped.has(subject));
}
