import { type Caller, type Comment, type Member, queryTerms } from "@threadline/domain";
import { membersBehind } from "../members/members-behind.ts";
import type { Context } from "../ports.ts";
import { assertResourceFilter } from "../resources/assert-reachable.ts";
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

  const search = { ...filters, terms, scope: caller.scope };
  const { items, nextCursor } = await context.stores.comments.search(caller.workspace, search);
  return { comments: items, members: await membersBehind(context, caller, items), nextCursor };
}
