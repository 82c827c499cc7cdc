import type { Stores } from "@threadline/application";
import type { Comment } from "@threadline/domain";
import { aComment } from "../support/fixtures.ts";

/** The stores under test, and a workspace that is new for each test. */
export interface Subject extends Stores {
  workspace: string;
}

export async function add(subject: Subject, fields: Partial<Comment> = {}) {
  return (await subject.comments.add(aComment(subject.workspace, fields))) as Comment;
}
