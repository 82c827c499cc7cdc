import type { Context } from "@threadline/application";
import * as markdown from "@threadline/markdown";
import { createPersistence } from "@threadline/persistence-pg";
import type { FastifyBaseLogger } from "fastify";
import type { Pool } from "pg";
import { createHandlers } from "./operations/handlers.ts";
import { createInvoke, type Invoke } from "./operations/invoke.ts";
import { createWriteLimit } from "./operations/write-limit.ts";
import type { Settings } from "./settings.ts";
import { timeOrderedUuid } from "./time-ordered-uuid.ts";

export interface Service {
  invoke: Invoke;
  ping(): Promise<void>;
}

export type ServiceSettings = Pick<
  Settings,
  "resourceTypes" | "writesPerMinute" | "cacheMegabytes" | "preparedStatements"
>;

/** The one place where adapters meet ports. */
export function createService(pool: Pool, settings: ServiceSettings, log: FastifyBaseLogger): Service {
  const { stores, cache, ping } = createPersistence(pool, {
    preparedStatements: settings.preparedStatements,
    cacheBytes: settings.cacheMegabytes * 1024 * 1024,
    log,
  });
  const context: Context = {
    stores,
    clock: { now: () => new Date().toISOString() },
    ids: { next: timeOrderedUuid },
    markdown,
    resourceTypes: settings.resourceTypes,
  };
  return { invoke: createInvoke(context, createHandlers(cache), createWriteLimit(settings.writesPerMinute)), ping };
}
