import { Type } from "@sinclair/typebox";
import type { PluginSettings } from "../settings-schema.ts";
import type { PublicRoute } from "./openapi.ts";
import type { TypedApp } from "./route-schemas.ts";

/** Describes the routes that are added after this, except those whose schema says `hide`. */
export function addOpenApiRoute(app: TypedApp, { resourceTypes, publicUrl }: PluginSettings): void {
  const prefix = app.prefix.replace(/\/$/, "");
  const routes: PublicRoute[] = [];
  app.addHook("onRoute", (route) => {
    const { url, schema = {} } = route;
    const method = [route.method].flat().filter((each) => each !== "HEAD");
    if (method.length > 0 && !schema.hide) routes.push({ method, url: url.slice(prefix.length), schema });
    // A host's own @fastify/swagger sees every route. This keeps ours out of its document and its transform.
    route.schema = { ...schema, hide: true };
    route.config = { ...route.config, swaggerTransform: false };
  });

  const schema = {
    operationId: "getOpenApi",
    summary: "Get this document",
    tags: ["server"],
    security: [],
    response: { 200: Type.Unknown({ description: "OpenAPI 3.1." }) },
  };
  // The first reader waits for the document to be made, so that start-up does not.
  let document: Promise<object> | undefined;
  app.get("/openapi.json", { schema }, () => {
    document ??= import("./openapi.ts").then(({ openApiDocument }) =>
      openApiDocument(routes, publicUrl ?? prefix, resourceTypes),
    );
    return document;
  });
}
