import type { Comment, Member, Viewer } from "@threadline/domain";
import { countThatFit } from "../page-bytes.ts";
import type { Context } from "../ports.ts";
import { getMembers, type KnownMembers } from "./get-members.ts";

// A popular reaction is shown as a few names and a number.
const NAMES_PER_REACTION = 10;
// Mentions and reactions could otherwise name tens of thousands of people on one page.
const MAX_PROFILES = 2_500;

type Naming = Pick<Comment, "author" | "resolvedBy" | "mentions" | "reactions">;

/** The profiles needed to show some comments, and any others asked for. */
export async function membersBehind(
  context: Context,
  viewer: Viewer,
  comments: Naming[],
  others: (string | undefined)[] = [],
  known?: KnownMembers,
): Promise<Member[]> {
  const subjects = [...subjectsBehind(comments, viewer), ...others.filter((subject) => subject !== undefined)];
  const wanted =
    subjects.length > MAX_PROFILES
      ? [...new Set([...comments.map(({ author }) => author), ...subjects])].slice(0, MAX_PROFILES)
      : subjects;
  const members = await getMembers(context.read(viewer.workspace), wanted, known);
  return members.slice(0, countThatFit(members));
}

/** Whose profiles this viewer gets with some comments. Without a viewer, all that anybody might get. */
export function subjectsBehind(comments: Naming[], viewer?: Viewer): string[] {
  const named: string[] = [];
  for (const { author, resolvedBy, mentions, reactions } of comments) {
    named.push(author);
    if (resolvedBy !== undefined) named.push(resolvedBy);
    if (mentions && !hidesMentions({ author }, viewer)) named.push(...mentions);
    for (const { subjects } of reactions) named.push(...subjects.slice(0, NAMES_PER_REACTION));
  }
  return named;
}

/** A guest's own mentions are left out, or they could read any profile by mentioning its subject. */
export function hidesMentions({ author }: Pick<Comment, "author">, viewer?: Viewer): boolean {
  return viewer?.scope !== undefined && author === viewer.subject;
}
