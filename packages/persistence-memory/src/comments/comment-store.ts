import {
  type CommentRow,
  type CommentStore,
  commentOf,
  comments,
  positionOf,
  resourceKeyOf,
} from "@threadline/application";
import { comparePositions, fitsFilter, type ThreadStatus } from "@threadline/domain";
import { sortedPage } from "../paging.ts";
import type { Workspaces } from "../workspaces.ts";

export function createCommentStore(workspaces: Workspaces): CommentStore {
  return {
    async list(workspace, query) {
      const { status, anchorId, metadata } = query;
      const rows = workspaces.rows(workspace, comments, { resourceKey: resourceKeyOf(query) });
      const fitting = new Set(rows.filter((row) => fitsFilter(row, { anchorId, metadata })).map(({ id }) => id));
      const found = rows.filter(
        (row) => hasStatus(row, status) && (fitting.has(row.id) || fitting.has(row.parentId ?? "")),
      );
      return sortedPage(
        found,
        query,
        { shape: ["time", "integer"], keyOf: (row) => [row.createdAt, row.seq] },
        commentOf,
      );
    },

    lastIdsAt: async (workspace, places) =>
      places.map(
        ({ resourceKey, ...place }) =>
          workspaces
            .rows(workspace, comments, { resourceKey })
            .sort((a, b) => comparePositions(positionOf(a), positionOf(b)))
            .findLast((row) => comparePositions(positionOf(row), place) <= 0)?.id,
      ),
  };
}

export function hasStatus({ resolved }: CommentRow, status: ThreadStatus | undefined): boolean {
  return status === undefined || resolved === (status === "resolved");
}
