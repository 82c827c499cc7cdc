import { type Activity, assertTime, type Caller, type ResourceRef } from "@threadline/domain";
import { actOf, type Context } from "../ports.ts";
import { createOnce } from "../receipts/create-once.ts";
import { assertReachable } from "../resources/assert-reachable.ts";

export interface PostActivity extends ResourceRef {
  kind: string;
  text: string;
  actor?: string;
  occurredAt?: string;
  idempotencyKey?: string;
}

export async function postActivity(context: Context, caller: Caller, input: PostActivity): Promise<Activity> {
  const { timelines } = context.stores;
  const { resourceType, resourceId, kind, actor, text } = input;
  assertReachable(context, caller, input);
  const occurredAt = input.occurredAt === undefined ? undefined : assertTime("occurredAt", input.occurredAt);

  const act = actOf(context, caller);
  const fields = { resourceType, resourceId, kind, actor, text };
  const activity = { id: context.ids.next(), tenant: caller.workspace, ...fields, occurredAt: occurredAt ?? act.at };
  const stored = await createOnce(context, caller, {
    key: input.idempotencyKey,
    content: ["activity", fields, occurredAt],
    create: async (idempotency) => ((await timelines.addActivity(activity, act, idempotency)) ? activity : undefined),
    get: (id) => timelines.getActivity(caller.workspace, id),
  });
  // The store refuses only a key that is taken, and then there is a receipt.
  return stored as Activity;
}
