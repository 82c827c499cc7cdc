import type { Caller } from "@threadline/domain";
import type { FastifyInstance } from "fastify";
import { githubDoor } from "../github/door.ts";
import { addMcpRoute } from "../mcp/mcp-route.ts";
import type { Service } from "../service.ts";
import { addStreamRoute } from "../streams/stream-route.ts";
import type { Authenticate } from "../tokens/authenticate-bearer.ts";
import { acceptJsonBodies } from "./json-body.ts";
import { openApiDocument } from "./openapi.ts";
import { addOperationRoutes } from "./operation-routes.ts";
import { sendError } from "./send-error.ts";
import { webRoutes } from "./web-routes.ts";

declare module "fastify" {
  interface FastifyRequest {
    /** Set on every route that needs a token. */
    caller: Caller;
  }
}

export interface ApiOptions {
  service: Service;
  authenticate: Authenticate;
}

/** Every route of Threadline, as a Fastify plugin. */
export async function api(app: FastifyInstance, { service, authenticate }: ApiOptions): Promise<void> {
  app.setErrorHandler(sendError);
  acceptJsonBodies(app);

  app.get("/openapi.json", async () => openApiDocument());
  app.get("/healthz", async () => ({ status: "ok" }));
  app.get("/readyz", async () => {
    await service.ping();
    return { status: "ok" };
  });

  app.register(webRoutes);
  app.register(githubDoor, { context: service.context });

  app.register(async (guarded) => {
    guarded.decorateRequest("caller");
    // Before the body is read, so a stranger cannot make us parse one.
    guarded.addHook("onRequest", async (request) => {
      request.caller = await authenticate(request.headers.authorization);
    });
    addOperationRoutes(guarded, service.invoke);
    addStreamRoute(guarded, service.streams);
    addMcpRoute(guarded, service.invoke);
  });
}
