import type { TSchema } from "@sinclair/typebox";
import { invalidField, storageProblem, type ThreadlineError } from "@threadline/domain";
import { Ajv, type ErrorObject, type ValidateFunction } from "ajv";

const ajv = new Ajv({
  useDefaults: true,
  verbose: true,
  validateFormats: false,
  allowUnionTypes: true,
  meta: false,
  validateSchema: false,
});
const validators = new WeakMap<TSchema, ValidateFunction>();

/** Checks an input against its schema. In place, it drops nulls and fills in defaults. */
export function validateInput(schema: TSchema, input: Record<string, unknown>): void {
  tidy(schema, input, "");
  let validate = validators.get(schema);
  if (!validate) {
    validate = ajv.compile(schema);
    validators.set(schema, validate);
  }
  if (!validate(input)) throw explain(validate.errors?.[0] as ErrorObject);
}

/** Drops nulls and refuses text that cannot be stored. It goes only as deep as the schema, however deep the value is. */
function tidy(schema: TSchema, value: unknown, path: string): void {
  if (typeof value === "string") {
    const problem = storageProblem(value);
    if (problem) throw invalidField(path, problem);
  } else if (Array.isArray(value)) {
    if (schema.items) for (const [index, item] of value.entries()) tidy(schema.items, item, `${path}.${index}`);
  } else if (schema.type === "object" && typeof value === "object" && value !== null) {
    const fields = value as Record<string, unknown>;
    for (const name in fields) {
      const fieldSchema = schema.properties?.[name] ?? schema.additionalProperties;
      if (typeof fieldSchema !== "object") continue;
      const problem = storageProblem(name);
      if (problem) throw invalidField(path, `has a key that ${problem}`);
      if (fields[name] === null) delete fields[name];
      else tidy(fieldSchema, fields[name], path ? `${path}.${name}` : name);
    }
  }
}

function explain(error: ErrorObject): ThreadlineError {
  const { keyword, instancePath, params, parentSchema, data, message, propertyName } = error;
  const path = instancePath.split("/").slice(1);
  const refuse = (problem: string, ...rest: string[]): ThreadlineError =>
    invalidField([...path, ...rest].join("."), propertyName === undefined ? problem : `has a key that ${problem}`);

  switch (keyword) {
    case "required":
    case "additionalProperties": {
      // A misspelt field also leaves the real one missing, and the misspelling is the cause.
      const known = Object.keys(parentSchema?.properties);
      const isClosed = parentSchema?.additionalProperties === false;
      const unknown = isClosed ? Object.keys(data as object).find((name) => !known.includes(name)) : undefined;
      if (unknown === undefined) return refuse("is required", params.missingProperty);
      return refuse(`is not a known field. The fields are: ${known.join(", ") || "none"}`, unknown.slice(0, 100));
    }
    case "type":
      return refuse(`must be of type ${[params.type].flat().join(" or ")}`);
    case "enum":
      return refuse(`must be one of ${params.allowedValues.join(", ")}`);
    case "const":
      return refuse(`must be ${params.allowedValue}`);
    case "minLength":
    case "minItems":
      return refuse("must not be empty");
    case "maxLength":
      return refuse(`must be at most ${params.limit} characters`);
    case "maxItems":
    case "maxProperties":
      return refuse(`must have at most ${params.limit} entries`);
    case "minimum":
      return refuse(`must be at least ${params.limit}`);
    case "maximum":
      return refuse(`must be at most ${params.limit}`);
    default:
      return refuse(message ?? "is not valid");
  }
}
