import { defineTable } from "../storage/table.ts";

export interface ReactionRow {
  commentId: string;
  emoji: string;
  subject: string;
  /** Orders a comment's reactions: the place in the log, or a negative number for one that was imported. */
  position: number;
}

export const reactions = defineTable<ReactionRow>()({
  name: "reactions",
  key: ["commentId", "subject", "emoji"],
  parent: { table: "comments", field: "commentId" },
  ofResource: null,
  ofSubject: null,
  expires: null,
});
