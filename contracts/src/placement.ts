import type { Operation } from "./operation.ts";

export type Placement = "path" | "header" | "query" | "body";

export const IDEMPOTENCY_HEADER = "Idempotency-Key";

export function placementOf({ method, path }: Pick<Operation, "method" | "path">, field: string): Placement {
  if (path.split("/").includes(`:${field}`)) return "path";
  if (field === "idempotencyKey") return "header";
  return method === "GET" || method === "DELETE" ? "query" : "body";
}

export function isReadOnly({ method, readOnly }: Pick<Operation, "method" | "readOnly">): boolean {
  return readOnly ?? method === "GET";
}
