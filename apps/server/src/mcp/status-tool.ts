import { Type } from "@sinclair/typebox";

/** All that a model is shown of `setPresence`. Other tools describe the same fields, and the list must stay short. */
export const StatusInput = Type.Object({
  resourceType: Type.String(),
  resourceId: Type.String(),
  threadId: Type.Optional(Type.String()),
  text: Type.Optional(Type.String()),
  ttl: Type.Optional(Type.Integer()),
});

/** Each thread counts as a tab, so that an agent can work in several threads of one resource. */
export function fillInStatus(input: Record<string, unknown>): void {
  input.state ??= "working";
  if (typeof input.threadId === "string" && input.threadId) input.tabId ??= input.threadId.slice(0, 36).toLowerCase();
}
