import type { CommentSearch, CommentStore } from "@threadline/application";
import {
  type Comment,
  commentChange,
  EditPolicy,
  ErasurePolicy,
  inboxChange,
  indexTerms,
  isSameResource,
  ResourceAccessPolicy,
  type ThreadStatus,
} from "@threadline/domain";
import { sortedPage } from "../paging.ts";
import { addReceipt } from "../receipts/receipt-store.ts";
import type { Workspace, Workspaces } from "../workspaces.ts";

export function createCommentStore(workspaces: Workspaces): CommentStore {
  const store: CommentStore = {
    deleteTenant: async (workspace) => workspaces.of(workspace).comments.clear(),

    async add(given, idempotency) {
      const rows = workspaces.of(given.tenant);
      if (given.parentId !== undefined) {
        const parent = rows.comments.get(given.parentId)?.item;
        if (!parent || parent.parentId || !isSameResource(parent, given)) return undefined;
      }
      if (idempotency && !addReceipt(rows, idempotency, given.id)) return undefined;

      const resource = rows.resource(given);
      const at = [given.createdAt, resource.clock].sort().at(-1) as string;
      resource.clock = at;
      const comment = { ...given, createdAt: at, updatedAt: at };
      const change = commentChange("comment.created", comment, { actor: comment.author, at });
      const seq = rows.append({ ...change, mentioned: comment.mentions });
      rows.comments.set(comment.id, {
        at,
        seq,
        item: structuredClone(comment),
        revisions: [],
        notifications: new Map(),
      });
      return comment;
    },

    async get(workspace, id) {
      return structuredClone(workspaces.of(workspace).comments.get(id)?.item);
    },

    async list(workspace, query) {
      const rows = workspaces.of(workspace);
      const anchor = Object.entries(query.metadata ?? {});
      const found = rows
        .commentsOn(query)
        .filter(({ item }) => hasStatus(rows, item, query.status))
        .filter(({ item }) => anchor.every(([key, value]) => item.metadata?.[key] === value));
      return sortedPage(found, query, { shape: ["time", "integer"], keyOf: (row) => [row.at, row.seq] }, itemOf);
    },

    async search(workspace, search) {
      const rows = workspaces.of(workspace);
      const found = [...rows.comments.values()].filter(
        ({ item }) => matches(item, search) && hasStatus(rows, item, search.status),
      );
      return sortedPage(found, search, { shape: ["integer"], keyOf: (row) => [row.seq], descending: true }, itemOf);
    },

    async update(workspace, id, rule) {
      const rows = workspaces.of(workspace);
      const row = rows.comments.get(id);
      const update = row && rule(row.item);
      if (row && update) {
        if (update.comment.version > row.item.version) row.revisions.push(EditPolicy.revisionOf(row.item));
        row.item = structuredClone(update.comment);
        rows.append(update.change);
      }
      return structuredClone(row?.item);
    },

    async remove(workspace, id, act) {
      const rows = workspaces.of(workspace);
      const doomed = [...rows.comments.values()].filter(({ item }) => item.id === id || item.parentId === id);
      rows.deleteComments(doomed, act.at);
      for (const { item } of doomed.reverse()) rows.append(commentChange("comment.deleted", item, act));
      return doomed.length > 0;
    },

    async erase(workspace, id, placeholderFor, act) {
      const rows = workspaces.of(workspace);
      const row = rows.comments.get(id);
      const isAnswered = [...rows.comments.values()].some(
        ({ item }) => item.parentId === id && item.author !== row?.item.author,
      );
      if (!row || !isAnswered) return void (await store.remove(workspace, id, act));
      for (const recipient of [...row.notifications.keys()].sort())
        rows.append(inboxChange(recipient, act.at, row.item));
      Object.assign(row, { item: placeholderFor(row.item), revisions: [], notifications: new Map() });
      rows.append(commentChange("comment.redacted", row.item, act));
    },

    async listRevisions(workspace, id, page) {
      const revisions = workspaces.of(workspace).comments.get(id)?.revisions ?? [];
      return sortedPage(revisions, page, { shape: ["integer"], keyOf: (row) => [row.version] }, (row) => row);
    },

    async purgeRevisions(comment, act) {
      const rows = workspaces.of(comment.tenant);
      const purged = rows.comments.get(comment.id)?.revisions.splice(0);
      if (purged?.length) rows.append(commentChange("revisions.purged", comment, act));
    },
  };
  return store;
}

function itemOf(row: { item: Comment }): Comment {
  return row.item;
}

function hasStatus(rows: Workspace, comment: Comment, status: ThreadStatus | undefined): boolean {
  const root = rows.comments.get(comment.parentId ?? comment.id)?.item;
  return status === undefined || status === (root?.resolvedAt ? "resolved" : "open");
}

function matches(comment: Comment, search: CommentSearch): boolean {
  const terms = indexTerms(comment.body);
  return (
    search.terms.every((term) => terms.includes(term)) &&
    (["resourceType", "resourceId", "author"] as const).every((key) =>
      [undefined, comment[key]].includes(search[key]),
    ) &&
    [undefined, ...(comment.mentions ?? [])].includes(search.mentioned) &&
    [undefined, ...ErasurePolicy.othersIn(comment)].includes(search.naming) &&
    ResourceAccessPolicy.canSee(search, comment)
  );
}
