import { randomUUID } from "node:crypto";
import type { Comment } from "@threadline/domain";

export const NOON = "2030-01-01T12:00:00.000Z";
export const RUN_1 = { resourceType: "run", resourceId: "1" };
export const RUN_2 = { resourceType: "run", resourceId: "2" };
export const BY_BO = { actor: "bo", at: NOON };

export function newWorkspace() {
  return `w-${randomUUID()}`;
}

export function secondsAfterNoon(seconds: number) {
  return new Date(Date.parse(NOON) + seconds * 1000).toISOString();
}

export function aComment(tenant: string, fields: Partial<Comment> = {}): Comment {
  const createdAt = fields.createdAt ?? NOON;
  return {
    id: randomUUID(),
    tenant,
    ...RUN_1,
    author: "bo",
    body: "Hello",
    reactions: [],
    version: 1,
    createdAt,
    updatedAt: createdAt,
    ...fields,
  };
}
