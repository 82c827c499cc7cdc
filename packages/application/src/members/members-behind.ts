import type { Comment, Member, Viewer } from "@threadline/domain";
import { countThatFit } from "../page-bytes.ts";
import type { Context } from "../ports.ts";
import { getMembers } from "./get-members.ts";

// A popular reaction is shown as a few names and a number.
const NAMES_PER_REACTION = 10;
// Mentions and reactions could otherwise name tens of thousands of people on one page.
const MAX_PROFILES = 2_500;

/** The profiles needed to show some comments, and any others asked for. */
export async function membersBehind(
  context: Context,
  viewer: Viewer,
  comments: Comment[],
  others: (string | undefined)[] = [],
): Promise<Member[]> {
  const subjects = [...subjectsBehind(comments, viewer), ...others.filter((subject) => subject !== undefined)];
  const wanted =
    subjects.length > MAX_PROFILES
      ? [...new Set([...comments.map(({ author }) => author), ...subjects])].slice(0, MAX_PROFILES)
      : subjects;
  const members = await getMembers(context.read(viewer.workspace), wanted);
  return members.slice(0, countThatFit(members));
}

/** Whose profiles this viewer gets with some comments. Without a viewer, all that anybody might get. */
export function subjectsBehind(comments: Comment[], viewer?: Viewer): string[] {
  const named = comments.flatMap(({ author, resolvedBy, mentions = [], reactions }) => [
    author,
    resolvedBy,
    ...(hidesMentions({ author }, viewer) ? [] : mentions),
    ...reactions.flatMap((reaction) => reaction.subjects.slice(0, NAMES_PER_REACTION)),
  ]);
  return named.filter((subject) => subject !== undefined);
}

/** A guest's own mentions are left out, or they could read any profile by mentioning its subject. */
export function hidesMentions({ author }: Pick<Comment, "author">, viewer?: Viewer): boolean {
  return viewer?.scope !== undefined && author === viewer.subject;
}
