import type { Caller } from "@threadline/domain";
import type { Context } from "../ports.ts";

/** The members whom a body names as `@subject`. */
export async function mentionsInText({ markdown, stores }: Context, caller: Caller, body: string): Promise<string[]> {
  const candidates = markdown.mentionCandidates(body);
  if (candidates.length === 0) return [];
  const members = await stores.members.get(caller.workspace, candidates);
  return markdown.findMentions(body, new Set(members.map((member) => member.subject)));
}
