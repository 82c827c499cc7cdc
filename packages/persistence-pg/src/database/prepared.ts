import type { Compilable, CompiledQuery } from "kysely";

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
  build: (parameters: Parameters) => Compilable<Row>,
): (parameters: Parameters) => Compilable<Row> {
  const placeholders = new Proxy({}, { get: (_target, name: string) => new Parameter(name) }) as Parameters;
  const compiled: CompiledQuery<Row> = build(placeholders).compile();
  return (given) => {
    const parameters = compiled.parameters.map((each) =>
      each instanceof Parameter ? given[each.name as keyof Parameters] : each,
    );
    return { compile: () => ({ ...compiled, parameters }) };
  };
}
