import { type Activity, activityChange, assertTime, type Caller, type ResourceRef } from "@threadline/domain";
import { assertReachable } from "../access/assert-reachable.ts";
import { stillErased } from "../members/still-erased.ts";
import { statusOf } from "../members/tables.ts";
import type { Context } from "../ports.ts";
import { keyedRequest } from "../receipts/idempotency.ts";
import { activities, activityOf, activityRow } from "./tables.ts";

export interface PostActivity extends ResourceRef {
  kind: string;
  text: string;
  actor?: string;
  occurredAt?: string;
  idempotencyKey?: string;
}

export async function postActivity(context: Context, caller: Caller, input: PostActivity): Promise<Activity> {
  const { resourceType, resourceId, kind, actor, text, idempotencyKey } = input;
  await assertReachable(context, caller, input);
  const occurredAt = input.occurredAt === undefined ? undefined : assertTime("occurredAt", input.occurredAt);
  const fields = { resourceType, resourceId, kind, actor, text };
  const content = ["activity", fields, occurredAt];
  const keyed = idempotencyKey === undefined ? undefined : keyedRequest(caller, idempotencyKey, content);
  const named = actor === undefined ? [] : [actor];

  return context.write(caller, { receipt: keyed?.receipt, statuses: named.map(statusOf) }, async (found, tx) => {
    if (keyed && found.receipt)
      return activityOf(tx.workspace, await keyed.replay(tx, found.receipt, activities.byKey));

    const activity = { id: context.ids.next(), tenant: tx.workspace, ...fields, occurredAt: occurredAt ?? tx.now };
    if ((await stillErased(tx, named, found.statuses)).size > 0) activity.actor = undefined;
    const seq = tx.append(activityChange(activity, { actor: caller.subject, at: tx.now }));
    tx.insert(activities, activityRow(activity, seq));
    keyed?.keepReceipt(tx, activity.id);
    return activity;
  });
}
