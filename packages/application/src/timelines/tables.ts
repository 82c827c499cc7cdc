import type { Activity } from "@threadline/domain";
import { type KeyedResource, keyed } from "../storage/keys.ts";
import { defineTable } from "../storage/table.ts";

export interface ActivityRow extends KeyedResource, Pick<Activity, "id" | "kind" | "actor" | "text"> {
  /** When it occurred. */
  createdAt: string;
  seq: number;
}

export const activities = defineTable<ActivityRow>()({
  name: "activities",
  key: ["id"],
  ofResource: (resourceKey) => ({ resourceKey }),
  ofSubject: null,
  expires: null,
});

export function activityRow(activity: Omit<Activity, "tenant">, seq: number): ActivityRow {
  const { id, kind, actor, text, occurredAt } = activity;
  return { id, ...keyed(activity), kind, actor, text, createdAt: occurredAt, seq };
}

export function activityOf(tenant: string, row: Omit<ActivityRow, "resourceKey">): Activity {
  const { id, resourceType, resourceId, kind, actor, text, createdAt } = row;
  return { id, tenant, resourceType, resourceId, kind, actor, text, occurredAt: createdAt };
}
