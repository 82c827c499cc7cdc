import type { MentionHandler } from "@threadline/application";
import type { Caller } from "@threadline/domain";
import { createPersistence, migrate, type Persistence } from "@threadline/persistence-pg";
import type { FastifyInstance, FastifyRequest } from "fastify";
import type { Pool } from "pg";
import { githubDoor } from "./github/door.ts";
import { acceptJsonBodies } from "./http/json-body.ts";
import { openApiDocument } from "./http/openapi.ts";
import { addOperationRoutes } from "./http/operation-routes.ts";
import { sendError } from "./http/send-error.ts";
import { webRoutes } from "./http/web-routes.ts";
import { mcpRoutes } from "./mcp/mcp-routes.ts";
import { addMetricsRoute } from "./metrics.ts";
import { type ServiceSettings, startService } from "./service.ts";
import { readSettings, type Settings } from "./settings.ts";
import { addStreamRoute } from "./streams/stream-route.ts";
import { authenticator, type HostAuthenticate } from "./tokens/authenticator.ts";
import { operatorOf } from "./tokens/operator.ts";
import { transferRoutes } from "./transfer/transfer-routes.ts";

declare module "fastify" {
  interface FastifyRequest {
    /** @internal Set on Threadline's own routes. */
    threadlineCaller: Caller;
  }
}

type Tuning = ServiceSettings &
  Pick<
    Settings,
    "secret" | "previousSecret" | "jwks" | "corsOrigins" | "metricsToken" | "cacheMegabytes" | "preparedStatements"
  >;

/** Besides these, any setting of the server, by its name in camelCase. */
export interface ThreadlineOptions extends Partial<Tuning> {
  /** Threadline migrates its own schema through it, and never ends it. */
  pool?: Pool;
  /** In place of a pool: `inMemory()`. */
  persistence?: Persistence;
  /** Says who is calling, as a token's claims would, or nothing for 401. Without it, requests need a bearer token. */
  authenticate?: HostAuthenticate;
  /** Called for each mention, in order and at least once. A throw is retried, and fails no comment. */
  onMention?: MentionHandler;
  /** @internal Lets the command act in any workspace. */
  operator?: { key: string; isOnlyCaller: boolean };
}

/** All of Threadline, as a Fastify plugin. Mount it under a prefix. */
export async function threadline(app: FastifyInstance, options: ThreadlineOptions): Promise<void> {
  const { operator, onMention } = options;
  const settings = {
    ...readSettings({}),
    ...Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined)),
  };
  const authenticate = authenticator(options);
  const persistence = options.persistence ?? (await persistenceOn(options.pool, settings, app));
  const service = await startService(persistence, settings, {
    log: app.log,
    onMention,
    runsConsumers: !operator?.isOnlyCaller,
  });
  app.addHook("onClose", service.stop);

  app.setErrorHandler(sendError);
  acceptJsonBodies(app);
  app.get("/openapi.json", async () => ({
    ...openApiDocument(),
    servers: app.prefix ? [{ url: app.prefix }] : undefined,
  }));
  app.get("/healthz", async () => ({ status: "ok" }));
  app.get("/readyz", () => persistence.ping().then(() => ({ status: "ok" })));
  if (settings.metricsToken) await addMetricsRoute(app, settings.metricsToken, service, persistence);
  if (operator) {
    app.get("/operator/mirrors", (request, reply) =>
      operatorOf(operator.key, request.headers.authorization) ? persistence.github.workspaces() : reply.callNotFound(),
    );
  }
  app.register(webRoutes);
  app.register(githubDoor, { context: service.context });

  // Before the body is read, so a stranger cannot make us parse one.
  const identify = async (request: FastifyRequest): Promise<void> => {
    request.threadlineCaller = await authenticate(request);
  };
  app.decorateRequest("threadlineCaller");
  app.register(mcpRoutes, {
    invoke: service.invoke,
    // Admitted here too, so that a client is told by the status, and not in a tool's result.
    identify: (request) => identify(request).then(() => service.admit(request.threadlineCaller)),
    allowedOrigins: settings.corsOrigins,
    issuer: settings.jwks?.issuer,
  });
  app.register(async (guarded) => {
    guarded.addHook("onRequest", identify);
    addOperationRoutes(guarded, service.invoke);
    addStreamRoute(guarded, service);
    guarded.register(transferRoutes, { service });
  });
}

async function persistenceOn(
  pool: Pool | undefined,
  settings: Settings,
  { log }: FastifyInstance,
): Promise<Persistence> {
  if (!pool) throw new Error("Threadline needs the option `pool`, or `persistence: inMemory()`.");
  await migrate(pool);
  return createPersistence(pool, {
    preparedStatements: settings.preparedStatements,
    cacheBytes: settings.cacheMegabytes * 1024 * 1024,
    log,
  });
}
