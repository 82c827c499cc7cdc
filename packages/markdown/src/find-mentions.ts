import { withinCost } from "./cost.ts";
import { markdown } from "./markdown.ts";
import { type MentionEnv, subjectOf } from "./mention-rule.ts";

/** The known subjects that a reader sees mentioned, each once, in order. */
export function findMentions(source: string, known: ReadonlySet<string>): string[] {
  if (known.size === 0 || !source.includes("@")) return [];
  const env: MentionEnv = { nameOf: (subject) => (known.has(subject) ? subject : undefined) };
  const blocks = withinCost(source, env, (metered) => markdown.parse(source, metered)) ?? [];
  const mentions = blocks.flatMap((block) => block.children ?? []).filter((token) => token.type === "mention");
  return [...new Set(mentions.map(subjectOf))];
}
