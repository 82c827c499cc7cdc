import { randomUUID } from "node:crypto";
import { type Context, type CreateComment, createComment, type Stores } from "@threadline/application";
import { RUN_1 } from "./fixtures.ts";
import { contextOver } from "./use-cases.ts";

export type Draft = Partial<CreateComment> & { author?: string };

/** The use cases as one more server runs them: with a writer of its own, and ids that no other gives out. */
export function serverOver(stores: Stores) {
  const context = contextOver(stores);
  context.ids = { next: randomUUID };
  return context;
}

export function post(context: Context, workspace: string, { author = "bo", ...fields }: Draft = {}) {
  return createComment(context, { workspace, subject: author, role: "member" }, { ...RUN_1, body: "Hello", ...fields });
}
