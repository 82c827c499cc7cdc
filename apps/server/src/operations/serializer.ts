import type { Static, TSchema } from "@sinclair/typebox";
import fastJson from "fast-json-stringify";

type Serializer<Value> = (value: Value) => string;

const serializers = new WeakMap<TSchema, Serializer<unknown>>();

/** Writes JSON with only the fields that the schema names. It compiles on first use, to keep start-up quick. */
export function serializerOf<Schema extends TSchema>(schema: Schema): Serializer<Static<Schema>> {
  let serializer = serializers.get(schema);
  if (!serializer) {
    let compiled: Serializer<unknown> | undefined;
    serializer = (value) => {
      compiled ??= fastJson(shapeOf(schema));
      return compiled(value);
    };
    serializers.set(schema, serializer);
  }
  return serializer;
}

/**
 * Keeps only a schema's types and field names. Given more, fast-json-stringify writes a `const` or a `default` in
 * place of the real value, and throws on a missing field, even after the write that it reports has been committed.
 */
function shapeOf({ type, properties, patternProperties, additionalProperties, items, anyOf }: TSchema): object {
  if (anyOf) return unionShapeOf(anyOf);
  return {
    ...(type && { type }),
    ...(items && { items: shapeOf(items) }),
    ...(properties && { properties: shapesOf(properties) }),
    ...(patternProperties && { patternProperties: shapesOf(patternProperties) }),
    ...(additionalProperties && { additionalProperties: shapeOf(additionalProperties) }),
  };
}

function shapesOf(schemas: Record<string, TSchema>): Record<string, object> {
  return Object.fromEntries(Object.entries(schemas).map(([name, schema]) => [name, shapeOf(schema)]));
}

/** Chooses a branch by its `type` field. `anyOf` would validate the whole value, which is slow and refuses extra fields. */
function unionShapeOf([branch, ...others]: [TSchema, ...TSchema[]]): object {
  const tag: unknown = branch.properties?.type?.const;
  if (tag === undefined) throw new Error("Each branch of a union in an answer needs a literal `type` field.");
  if (others.length === 0) return shapeOf(branch);
  return {
    if: { type: "object", properties: { type: { const: tag } } },
    // biome-ignore lint/suspicious/noThenProperty: this is JSON Schema's keyword
    then: shapeOf(branch),
    else: unionShapeOf(others as [TSchema]),
  };
}
