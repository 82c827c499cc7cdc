import type { TSchema } from "@sinclair/typebox";
import fc from "fast-check";

const TIMES = ["0000-01-01T00:00:00.000Z", "0001-01-01T00:00:00.000Z", "9999-12-31T23:59:59.999Z"];
const ODD_TIMES = [
  ...TIMES,
  "+275760-09-13T00:00:00.000Z",
  "9999-12-31T23:59:59-23:59",
  "0001-01-01T00:00:00+23:59",
  "2021-02-30T00:00:00Z",
];
const INTEGERS = [0, -1, 2 ** 15, 2 ** 31, -(2 ** 31) - 1, 2 ** 50, Number.MAX_SAFE_INTEGER, Number.MIN_SAFE_INTEGER];
const NUMBERS = [...INTEGERS, 1.5, 2 ** 63, 1e308, 5e-324];
const IDS = [
  "00000000-0000-0000-0000-000000000000",
  "FFFFFFFF-FFFF-FFFF-FFFF-FFFFFFFFFFFF",
  "9".repeat(16),
  "1/",
  "-1",
];
// None of these names a host, alone or after a URL's path.
const TEXTS = ["", " ", "\0", "a\0b", "\ud800", "\udc00a", "\uffff", "%", "_\\", "'\"", "a & !(b:*", "{,}", "\r\n"];
const NAMES = ["__proto__", "constructor", "toString", "null", "[erased]", "İß\u202e"];
const WRONG_TYPES = [null, true, 7, "7", [], [null], [[]], {}, { toString: 1 }, JSON.parse('{"__proto__":{"a":1}}')];

/** Hard to compress, and four bytes a character, so that it strains an index entry. */
const longText = (length: number) =>
  Array.from({ length }, (_, index) => String.fromCodePoint(0x20000 + ((index * index * 7919) % 40_000))).join("");

/** Values that break a schema, and values at its edges that fit it. `valid` is what would have been sent. */
export function oddValues(schema: TSchema, valid?: unknown): unknown[] {
  return [...WRONG_TYPES, ...ofSameType(schema, valid)];
}

function ofSameType(schema: TSchema, valid: unknown): unknown[] {
  if (schema.enum) return [...schema.enum, ...NAMES];
  if (schema.anyOf) return schema.anyOf.flatMap((each: TSchema) => ofSameType(each, valid));
  if (schema.type === "boolean") return [true, false];
  if (schema.type === "integer" || schema.type === "number") return [...NUMBERS, schema.maximum ?? 1];
  if (schema.type === "array") {
    const first = (valid as unknown[] | undefined)?.[0];
    const items = oddValues(schema.items, first);
    return [...items.map((item) => [item]), [first, first], Array(1001).fill(first ?? "a")];
  }
  if (schema.type === "object") {
    if (schema.properties) return withOneOddField(schema, valid as Record<string, unknown>);
    const keys = [...TEXTS, ...NAMES].map((key) => Object.fromEntries([[key, 1]]));
    return [...keys, ...[...TEXTS, ...NUMBERS, longText(500)].map((value) => ({ key: value }))];
  }
  if (schema.format === "date-time") return [...ODD_TIMES, "", "\0"];
  const longest = Math.min(schema.maxLength ?? 1000, 1000);
  const appended = typeof valid === "string" ? ["\0", "\ud800", "%", " ", "/x"].map((end) => valid + end) : [];
  return [...TEXTS, ...NAMES, ...IDS, ...appended, longText(longest), "x".repeat((schema.maxLength ?? 5000) + 1)];
}

export function withOneOddField(schema: TSchema, valid: Record<string, unknown> = {}): Record<string, unknown>[] {
  return Object.entries<TSchema>(schema.properties).flatMap(([field, fieldSchema]) =>
    [undefined, ...oddValues(fieldSchema, valid[field])].map((value) => ({ ...valid, [field]: value })),
  );
}

/** Well-formed cursors with extreme parts: in the common shapes, and in that of a real one. */
export function forgedCursors(real?: string | null): string[] {
  const [times, integers, texts] = [[...TIMES, ODD_TIMES[3]], INTEGERS, ["", "%", "\0", ...IDS]];
  const parts = [...times, ...integers, ...texts];
  const pairs = (firsts: unknown[], seconds: unknown[]) => firsts.flatMap((a) => seconds.map((b) => [a, b]));
  const key: unknown[] = real ? JSON.parse(Buffer.from(real, "base64url").toString()) : [];
  const keys = [
    ...parts.map((part) => [part]),
    ...pairs([...times, 2 ** 31, Number.MIN_SAFE_INTEGER, "%"], [Number.MAX_SAFE_INTEGER, -1, "%"]),
    ...key.flatMap((_, at) => parts.map((part) => key.with(at, part))),
  ];
  return keys.map((each) => Buffer.from(JSON.stringify(each)).toString("base64url"));
}

/** A share of the values, the same for the same seed. BAD_INPUT_SHARE=1 takes them all. */
export function someOf<Value>(values: Value[], share: number): Value[] {
  const length = Math.ceil(values.length * Number(process.env.BAD_INPUT_SHARE ?? share));
  const subsets = fc.shuffledSubarray(values, { minLength: length, maxLength: length });
  return fc.sample(fc.noBias(subsets), 1)[0] as Value[];
}
