import assert from "node:assert/strict";
import { type Case, caseOf } from "../case.ts";
import { SEARCH_PAGE, SEARCHES, type Search } from "../workspace/searches.ts";

export const searchCases: Case[] = Object.entries(SEARCHES).map(([variant, searches]) =>
  caseOf("searchComments", { variant, wholeWorkspace: true, targetP95Ms: 100 }, ({ workspace, round }) => {
    const search = searches[round % searches.length] as Search;
    return {
      input: { ...search, limit: SEARCH_PAGE },
      check: ({ comments }) =>
        assert.deepEqual(
          comments.map(({ id }) => id),
          workspace.found.get(search),
        ),
    };
  }),
);
