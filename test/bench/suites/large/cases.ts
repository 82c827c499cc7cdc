import type { Request } from "../../load/http.ts";
import { BIG, comment, nextTime, notification, times } from "./records.ts";

export interface Operation extends Omit<Request, "headers"> {
  what: string;
}

/** A workspace's records, and what Bo then does to them, in order. */
export interface Case {
  records: { type: string }[];
  operations: Operation[];
}

const READ_ALL = { method: "POST", path: "/notifications/read", body: JSON.stringify({ all: true }) } as const;

export const cases: Record<string, () => Case> = {
  "large-thread"() {
    const root = comment();
    const path = `/comments/${root.id}`;
    return {
      records: [root, ...times(5_000, () => comment({ parentId: root.id }))],
      operations: [
        { what: "Resolve a thread of 5,000 replies", method: "PUT", path: `${path}/resolution` },
        { what: "Delete that thread", method: "DELETE", path },
      ],
    };
  },

  "large-resource"() {
    const comments = times(50_000, () => comment());
    const markRead = (commentId?: string) =>
      ({ method: "POST", path: "/resources/read", body: JSON.stringify({ ...BIG, commentId }) }) as const;
    return {
      records: [...comments, ...comments.map(({ id }) => notification(id, "bo"))],
      operations: [
        { what: "Mark a resource with 50,000 notifications read, to the middle", ...markRead(comments[25_000]?.id) },
        { what: "The same, to the end", ...markRead() },
        { what: "Purge that resource", method: "DELETE", path: `/resources?${new URLSearchParams(BIG)}` },
      ],
    };
  },

  "large-inbox"() {
    const comments = times(50_000, (index) => comment({ resourceId: `resource-${index % 1_000}` }));
    return {
      records: [...comments, ...comments.map(({ id }) => notification(id, "bo"))],
      operations: [{ what: "Read an inbox of 50,000", ...READ_ALL }],
    };
  },

  "large-audience"() {
    const root = comment();
    return {
      records: [root, ...times(100_000, (index) => notification(root.id, `person-${index}`))],
      operations: [
        { what: "Delete a comment with 100,000 notifications", method: "DELETE", path: `/comments/${root.id}` },
      ],
    };
  },

  "large-comment"() {
    const root = comment({ version: 5_001 });
    const path = `/comments/${root.id}`;
    const revision = { type: "revision", commentId: root.id, body: "Before", createdAt: nextTime() };
    return {
      records: [
        root,
        ...times(5_000, (index) => ({ ...revision, version: index + 1 })),
        ...times(150_000, (index) => ({
          type: "reaction",
          commentId: root.id,
          emoji: "👍",
          subject: `person-${index}`,
        })),
      ],
      operations: [
        { what: "Purge 5,000 revisions", method: "DELETE", path: `${path}/revisions` },
        { what: "Delete a comment with 150,000 reactions", method: "DELETE", path },
      ],
    };
  },

  "large-erasure"() {
    const root = comment();
    const replies = times(5_000, () => comment({ parentId: root.id }));
    return {
      records: [root, ...replies, ...replies.map(({ id }, index) => notification(id, `person-${index}`))],
      operations: [{ what: "Erase the author of a thread of 5,000", method: "POST", path: "/members/ana/erase" }],
    };
  },

  "large-import"() {
    const body = times(20_000, () => JSON.stringify(comment())).join("\n");
    return {
      records: [],
      operations: [
        { what: "Try out an import of 20,000 comments", method: "POST", path: "/workspace/import?dryRun=true", body },
        { what: "Import them", method: "POST", path: "/workspace/import", body },
      ],
    };
  },
};
