import type { Compilable } from "kysely";
import { compiled, type Query } from "./query.ts";

class Parameter {
  readonly name: string;

  constructor(name: string) {
    this.name = name;
  }
}

/**
 * Builds a query once, for a path where building it each time would show. `build` is given placeholders, so it may
 * pass its parameters on as values and do nothing else with them.
 */
export function prepared<Parameters extends object, Row>(
  build: (parameters: Parameters) => Query<Row>,
): (parameters: Parameters) => Compilable<Row> {
  const placeholders = new Proxy({}, { get: (_target, name: string) => new Parameter(name) }) as Parameters;
  const { sql, query, queryId, parameters: places } = compiled(build(placeholders));
  return (given) => {
    const parameters = places.map((each) => (each instanceof Parameter ? given[each.name as keyof Parameters] : each));
    return { compile: () => ({ sql, query, queryId, parameters }) };
  };
}
