import {
  type CommentRow,
  type CommentSearch,
  commentOf,
  comments,
  groups,
  members,
  type SearchStore,
} from "@threadline/application";
import { commentSeenBy, ErasurePolicy, groupTerms, memberTerms } from "@threadline/domain";
import { matches, termsOf } from "@threadline/search";
import { isVisible } from "../access/access-store.ts";
import { hasStatus } from "../comments/comment-store.ts";
import { compareKeys, sortedPage } from "../paging.ts";
import type { Workspaces } from "../workspaces.ts";

export function createSearchStore(workspaces: Workspaces): SearchStore {
  return {
    async comments(workspace, search) {
      const found = workspaces
        .rows(workspace, comments)
        .filter((row) => isFoundBy(search, row) && isVisible(workspaces, search.viewer, row));
      return sortedPage(found, search, { shape: ["integer"], keyOf: (row) => [row.seq], descending: true }, commentOf);
    },

    async names(workspace, starts, limit) {
      const fitsOf = (terms: string[]): number =>
        starts.filter((start) => terms.some((term) => `${term} `.startsWith(start))).length;
      const people = workspaces
        .rows(workspace, members)
        .flatMap((each) =>
          each.name === undefined
            ? []
            : { id: each.subject, name: each.name, isGroup: false, fits: fitsOf(memberTerms(each)) },
        );
      const teams = workspaces
        .rows(workspace, groups)
        .map((each) => ({ id: each.id, name: each.name, isGroup: true, fits: fitsOf(groupTerms(each)) }));
      return [...people, ...teams]
        .filter(({ fits }) => fits > 0)
        .sort((a, b) => b.fits - a.fits || compareKeys([a.id], [b.id]))
        .slice(0, limit)
        .map(({ id, name, isGroup }) => ({ id, name, isGroup }));
    },

    // Terms are made at each search.
    unindexed: async () => [],
  };
}

function isFoundBy(search: CommentSearch, comment: CommentRow): boolean {
  const { mentions = [] } = search.viewer ? commentSeenBy(search.viewer, comment) : comment;
  return (
    (["resourceType", "resourceId", "author"] as const).every((key) =>
      [undefined, comment[key]].includes(search[key]),
    ) &&
    [undefined, ...mentions].includes(search.mentioned) &&
    [undefined, ...ErasurePolicy.othersIn(comment)].includes(search.naming) &&
    hasStatus(comment, search.status) &&
    (search.query.length === 0 || matches(termsOf(comment), search.query))
  );
}
