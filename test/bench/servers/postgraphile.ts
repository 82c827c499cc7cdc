import { join } from "node:path";
import { freePort } from "../../support/free-port.ts";
import type { Request } from "../load/http.ts";
import { type ServerProcess, startServer } from "./server-process.ts";

const POSTGRAPHILE = join(import.meta.dirname, "../node_modules/postgraphile/cli.js");
const PRODUCTION_FLAGS = [
  "--disable-query-log",
  "--disable-graphiql",
  "--dynamic-json",
  "--no-setof-functions-contain-nulls",
  "--no-ignore-rbac",
  "--legacy-relations=omit",
  // Plain lists, which spare it the work of Relay connections.
  "--simple-collections=only",
];

/** PostGraphile 4 with no authentication: what a team would use instead of writing a service. */
export async function startPostGraphile(label: string, databaseUrl: string): Promise<ServerProcess> {
  const port = await freePort();
  return startServer({
    label,
    port,
    nodeArgs: [POSTGRAPHILE, "--host=127.0.0.1", `--port=${port}`, `--connection=${databaseUrl}`, ...PRODUCTION_FLAGS],
    env: { GRAPHILE_TURBO: "1" },
    readyCheck: graphql("{ __typename }", {}),
  });
}

export function graphql(document: string, variables: object): Request {
  const body = JSON.stringify({ query: document, variables });
  return { method: "POST", path: "/graphql", headers: { "content-type": "application/json" }, body };
}
