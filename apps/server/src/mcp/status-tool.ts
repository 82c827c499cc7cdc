import { type TObject, type TSchema, Type } from "@sinclair/typebox";

/** What a model is shown of `setPresence`. */
export function statusSchema(input: TObject): TObject {
  const { tabId: _tabId, state, ttl, ...rest } = input.properties;
  return Type.Object({
    ...rest,
    state: Type.Optional({ ...(state as TSchema), default: "working" }),
    ttl: { ...(ttl as TSchema), description: "Seconds. Default: 300." },
  });
}

/** Each thread counts as a tab, so that an agent can work in several threads of one resource. */
export function fillInStatus(input: Record<string, unknown>): void {
  input.state ??= "working";
  if (typeof input.threadId === "string" && input.threadId) input.tabId ??= input.threadId.slice(0, 36).toLowerCase();
}
