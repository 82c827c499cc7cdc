import { Type } from "@sinclair/typebox";
import { operatorOf } from "../tokens/operator.ts";
import type { TypedApp } from "./route-schemas.ts";

/** Tells the `threadline` command which workspaces have a GitHub mirror. Anyone else gets 404. */
export function addOperatorRoute(app: TypedApp, key: string, listMirrors: () => Promise<string[]>): void {
  app.get(
    "/operator/mirrors",
    {
      schema: { hide: true, response: { 200: Type.Array(Type.String()) } },
      onRequest: (request, reply, done) =>
        operatorOf(key, request.headers.authorization) ? done() : reply.callNotFound(),
    },
    () => listMirrors(),
  );
}
