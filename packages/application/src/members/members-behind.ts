import type { Caller, Comment, Member } from "@threadline/domain";
import type { Context } from "../ports.ts";

// A popular reaction is shown as a few names and a number.
const NAMES_PER_REACTION = 10;

/** The profiles needed to show some comments, and any others asked for. */
export function membersBehind(
  { stores }: Context,
  caller: Caller,
  comments: Comment[],
  others: (string | undefined)[] = [],
): Promise<Member[]> {
  const named = comments.flatMap(({ author, resolvedBy, mentions = [], reactions }) => [
    author,
    resolvedBy,
    // Or a guest could read any profile by mentioning its subject.
    ...(caller.scope && author === caller.subject ? [] : mentions),
    ...reactions.flatMap((reaction) => reaction.subjects.slice(0, NAMES_PER_REACTION)),
  ]);
  const subjects = [...new Set([...named, ...others])].filter((subject) => subject !== undefined);
  return stores.members.get(caller.workspace, subjects);
}
