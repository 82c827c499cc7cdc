import {
  assertReachable,
  type CommentList,
  type CommentQuery,
  type Context,
  listComments,
  type WorkspaceView,
} from "@threadline/application";
import { operations } from "@threadline/contracts";
import { type Caller, type Comment, ReactionPolicy, ResourceAccessPolicy } from "@threadline/domain";
import { Serialized } from "../operations/serialized.ts";

/** Is cached in place of a page that is not the same for everybody. Each reader then has a page of their own. */
const PERSONAL = "personal" as const;

/** A page is the same for everyone who may see it, so each caller is authorized first and then shares it. */
export async function cachedCommentList(
  context: Context,
  caller: Caller,
  query: CommentQuery,
  { remember, isCaching }: WorkspaceView,
): Promise<CommentList | Serialized<CommentList>> {
  const load = (): Promise<CommentList> => listComments(context, caller, query);
  if (!isCaching) return serialized(await load());
  const isRestricted = ResourceAccessPolicy.isRestricted(await assertReachable(context, caller, query));
  const variant = JSON.stringify([query.limit, query.cursor, query.status, query.anchorId, query.metadata]);
  const shared = await remember("lists", query, variant, async () => {
    const { items: comments, nextCursor } = await context.stores.comments.list(caller.workspace, query);
    if (hasCutReactions(comments)) return PERSONAL;
    return Object.assign(serialized({ comments, nextCursor }), { hiddenFrom: authorsOfHiddenMentions(comments) });
  });
  return shared === PERSONAL || (isRestricted && shared.hiddenFrom.includes(caller.subject))
    ? remember("lists", query, `${variant}${isRestricted} ${caller.subject}`, () => load().then(serialized))
    : shared;
}

/** A list that is cut names its reader too. */
export function hasCutReactions(comments: Comment[]): boolean {
  return comments.some(({ reactions }) => reactions.some(ReactionPolicy.isCut));
}

/** With a restricted token, these people cannot share the page. */
export function authorsOfHiddenMentions(comments: Comment[]): string[] {
  return comments.filter(({ hiddenMentions }) => hiddenMentions).map(({ author }) => author);
}

function serialized(page: CommentList): Serialized<CommentList> {
  return Serialized.page(operations.listComments.output, page);
}
