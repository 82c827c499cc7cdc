import { type Caller, type Comment, fileNamesOf, quoteOf, ResourceAccessPolicy, type Viewer } from "@threadline/domain";
import { assertResourceFilter } from "../access/assert-reachable.ts";
import { shownTo } from "../comments/shown-to.ts";
import { comments as commentRows } from "../comments/tables.ts";
import { lookUpMembers } from "../members/list-members.ts";
import { mentionNames, type Names, namesBehind } from "../members/names-behind.ts";
import type { Context } from "../ports.ts";
import { resources } from "../resources/tables.ts";
import { mapInTurns } from "../slices.ts";
import { resourceKeyOf } from "../storage/keys.ts";
import type { CommentSearch, Named, Snippet, TextQuery } from "./search-ports.ts";

const MAX_NAMES = 2_000;

export type SearchComments = Omit<CommentSearch, "query" | "viewer" | "naming">;

export interface FoundComment extends Comment {
  snippet: Snippet;
  quote?: string;
  resourceTitle?: string;
  resourceUrl?: string;
}

export async function searchComments(
  context: Context,
  caller: Caller,
  { q, ...filters }: SearchComments,
): Promise<Names & { comments: FoundComment[]; nextCursor?: string }> {
  const { textSearch, stores } = context;
  assertResourceFilter(context, filters);
  const typed = textSearch.parseQuery(q ?? "");
  if (typed.length === 0 && q !== undefined) return { comments: [], members: [] };

  const viewer = await context.access.viewerOf(caller);
  const query = textSearch.withNames(typed, await namesFitting(context, viewer, typed));
  const { items, nextCursor } = await stores.search.comments(caller.workspace, { ...filters, q, query, viewer });

  const keys = [...new Set(items.map(resourceKeyOf))];
  const [show, names, described, roots] = await Promise.all([
    shownTo(context, viewer, items),
    namesBehind(context, viewer, items),
    context.read(caller.workspace).getAll(keys.map((key) => resources.byKey({ key }))),
    context
      .read(caller.workspace)
      .getAll(items.flatMap(({ parentId }) => (parentId ? commentRows.byKey({ id: parentId }) : []))),
  ]);
  const mentionedIn = mentionNames(names);
  const comments = await mapInTurns(items.map(show), (comment) => {
    const key = resourceKeyOf(comment);
    const resource = described.find((each) => each.key === key);
    const snippet = textSearch.snippetOf(comment.body, mentionedIn(comment), typed, {
      fileNames: fileNamesOf(comment),
      quote: quoteOf(comment),
    });
    const quote = quoteOf(roots.find(({ id }) => id === comment.parentId) ?? comment);
    return { ...comment, snippet, quote, resourceTitle: resource?.title, resourceUrl: resource?.url };
  });
  return { comments, ...names, nextCursor };
}

/** Names are looked up now, so a new name is found at once and an erased one never. */
async function namesFitting(context: Context, viewer: Viewer, query: TextQuery): Promise<Named[]> {
  const starts = context.textSearch.nameStartsIn(query);
  if (starts.length === 0) return [];
  const names = await context.stores.search.names(viewer.workspace, starts, MAX_NAMES);
  if (!ResourceAccessPolicy.isRestricted(viewer)) return names;
  // Otherwise they could mention a stranger, and then guess the name by searching.
  const subjects = names.filter(({ isGroup }) => !isGroup).map(({ id }) => id);
  const known = new Set((await lookUpMembers(context, viewer, subjects)).map(({ subject }) => subject));
  return names.filter(({ id, isGroup }) => isGroup || known.has(id));
}
