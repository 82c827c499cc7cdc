import type { Comment } from "../comments/comment.ts";
import { forbidden } from "../errors.ts";
import { LIMITS } from "../limits.ts";

// An agent that writes this long after a mention is taken to have another reason.
const MENTION_ANSWERED_WITHIN_MS = 3_600_000;

type Said = Pick<Comment, "author" | "agent" | "agentTurn">;

/** What an agent's comment may be an answer to. */
export interface Prompts {
  /** The comment before it in its thread. */
  previous?: Said;
  /** The agent's latest mention, anywhere. */
  mention?: { comment: Said; at: string };
}

/** Agents may hand a matter to one another only so many times in a row, until a person has their say. */
export const AgentLoopPolicy = {
  /** How many such turns lead up to this agent's comment, counting its own. */
  turnOf(author: string, { previous, mention }: Prompts, now: string): number {
    if (previous && !previous.agent) return 0;
    if (previous && previous.author !== author) return (previous.agentTurn ?? 0) + 1;
    const isRecent = mention && Date.parse(now) - Date.parse(mention.at) < MENTION_ANSWERED_WITHIN_MS;
    const byMention = isRecent && mention.comment.agent ? (mention.comment.agentTurn ?? 0) + 1 : 0;
    return Math.max(previous?.agentTurn ?? 0, byMention);
  },

  isPastLimit(turn: number): boolean {
    return turn > LIMITS.agentTurns;
  },

  /** Past the limit an agent can still call for a person, in a comment that wakes no other agent. */
  assertWakesNoAgent(author: string, { previous }: Prompts, mayMentionAgent: boolean): void {
    if (!mayMentionAgent && (previous?.author ?? author) === author) return;
    throw forbidden(
      `Agents have taken ${LIMITS.agentTurns} turns here without a person. Wait until one replies, or start a thread that mentions only people.`,
      { agentTurns: LIMITS.agentTurns },
    );
  },
};
