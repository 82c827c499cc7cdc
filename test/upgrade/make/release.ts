import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type { Operation } from "@threadline/contracts";
import { pino } from "pino";
import { SECRET } from "../../support/server.ts";
import type { Api } from "../../support/transports.ts";
import { ask, type Claims, type Json, type Request } from "../exchange.ts";

export type Release = Awaited<ReturnType<typeof loadRelease>>;
export type ReleasedServer = Awaited<ReturnType<Release["start"]>>;

/** Runs a built release in this process, and spells requests by its own operation table. */
export async function loadRelease(folder: string) {
  const load = (file: string) => import(pathToFileURL(resolve(folder, file)).href);
  const { readSettings, startServer } = await load("apps/server/dist/standalone.js");
  const { connectToEmbedded, connectToServer } = await load("packages/persistence-pg/dist/index.js");
  const { operations, isReadOnly, placementOf } = await load("contracts/dist/index.js");
  const names = Object.keys(operations);

  function requestFor(claims: Claims, name: string, input: Json = {}): Request {
    const operation: Operation = operations[name];
    const request: Request = { operation: name, claims, method: operation.method, path: operation.path };
    const query = new URLSearchParams();
    if (placementOf(operation, "") === "body") request.body = {};
    for (const [field, value] of Object.entries<Json>(input)) {
      const place = placementOf(operation, field);
      if (place === "path") request.path = request.path.replace(`:${field}`, encodeURIComponent(value));
      else if (place === "header") request.headers = { "idempotency-key": value };
      else if (place === "body") request.body[field] = value;
      else query.set(field, typeof value === "string" ? value : JSON.stringify(value));
    }
    if (query.size > 0) request.path += `?${query}`;
    return request;
  }

  /** A server that is started for a command runs no consumers. */
  async function start(env: Record<string, string>, purpose: "serve" | "command" = "serve") {
    const settings = readSettings({ PORT: "0", THREADLINE_SECRET: SECRET, ...env });
    const { url, stop } = await startServer(settings, pino({ level: "error" }), purpose);

    function as(claims: Claims): Api {
      const call = (name: string) => async (input: Json) => {
        const { status, body } = await ask(url, requestFor(claims, name, input));
        if (status >= 400) throw new Error(`${name} failed: ${JSON.stringify(body)}`);
        return body;
      };
      return Object.fromEntries(names.map((name) => [name, call(name)])) as Api;
    }

    return { url: url as string, as, requestFor, stop: stop as () => Promise<void> };
  }

  async function execute(env: Record<string, string>, sql: string): Promise<void> {
    const { pool, close } = env.DATABASE_URL
      ? connectToServer(env.DATABASE_URL, console.error)
      : await connectToEmbedded(env.THREADLINE_DATA_DIR, console.error);
    await pool.query(sql).finally(close);
  }

  return { start, execute, reads: names.filter((name) => isReadOnly(operations[name])) };
}
