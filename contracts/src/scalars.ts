import { type SchemaOptions, type TString, type TUnsafe, Type } from "@sinclair/typebox";
import { LIMITS } from "@threadline/domain";

export const Subject = Type.String({
  minLength: 1,
  maxLength: LIMITS.subjectLength,
  description: "A user's id in the host product: the `sub` of their token.",
});

export const Time = Type.String({ format: "date-time" });

export const WebUrl = Type.String({ maxLength: LIMITS.urlLength, description: "An http or https URL." });

export function Text(maxLength: number, options?: SchemaOptions): TString {
  return Type.String({ minLength: 1, maxLength, ...options });
}

export const IdempotencyKey = Type.String({
  minLength: 1,
  maxLength: LIMITS.idempotencyKeyLength,
  description: "Any unique text. Repeating a request with the same key cannot post twice.",
});

export function OneOf<const Value extends string>(values: readonly Value[], options?: SchemaOptions): TUnsafe<Value> {
  return Type.Unsafe<Value>({ type: "string", enum: values, ...options });
}
