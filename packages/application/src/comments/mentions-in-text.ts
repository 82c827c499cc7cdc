import { type Caller, mentionRecipients } from "@threadline/domain";
import { getMembers } from "../members/get-members.ts";
import type { Context } from "../ports.ts";
import { Reader } from "../storage/reader.ts";

/** The members whom a body names as `@subject`. */
export async function mentionsInText({ markdown, stores }: Context, caller: Caller, body: string): Promise<string[]> {
  const candidates = markdown.mentionCandidates(body);
  if (candidates.length === 0) return [];
  const members = await getMembers(new Reader(stores.tables, caller.workspace, "write"), candidates);
  const found = markdown.findMentions(body, new Set(members.map((member) => member.subject)));
  return mentionRecipients(found, caller.subject, "body") ?? [];
}
