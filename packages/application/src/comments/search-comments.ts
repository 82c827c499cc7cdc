import { type Caller, type Comment, type Member, queryTerms } from "@threadline/domain";
import { assertResourceFilter } from "../access/assert-reachable.ts";
import { membersBehind } from "../members/members-behind.ts";
import type { Context } from "../ports.ts";
import { ownReactions } from "../reactions/own-reactions.ts";
import type { CommentSearch } from "./comment-store.ts";

export interface SearchComments extends Omit<CommentSearch, "terms" | "scope" | "naming"> {
  q?: string;
}

export async function searchComments(
  context: Context,
  caller: Caller,
  { q, ...filters }: SearchComments,
): Promise<{ comments: Comment[]; members: Member[]; nextCursor?: string }> {
  assertResourceFilter(context, filters);
  const terms = queryTerms(q ?? "");
  if (terms.length === 0 && q !== undefined) return { comments: [], members: [] };

  const viewer = await context.access.viewerOf(caller);
  const search = { ...filters, terms, scope: viewer.scope };
  const { items, nextCursor } = await context.stores.comments.search(caller.workspace, search);
  const comments = items.map(await ownReactions(context, caller, items));
  return { comments, members: await membersBehind(context, viewer, items), nextCursor };
}
