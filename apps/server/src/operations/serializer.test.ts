import { Type } from "@sinclair/typebox";
import { Comment, operationEntries } from "@threadline/contracts";
import { expect, it } from "vitest";
import { serializerOf } from "./serializer.ts";

const roundTrip = (schema, value) => JSON.parse(serializerOf(schema)(value));

it("compiles the answer of every operation", () => {
  for (const [name, { output }] of operationEntries) if (output) expect(roundTrip(output, {}), name).toEqual({});
});

it("writes the value that it is given, and never the schema's", () => {
  const schema = Type.Object({ agent: Type.Literal(true), limit: Type.Integer({ default: 5 }) });
  expect(roundTrip(schema, { agent: false })).toEqual({ agent: false });
});

it("keeps the keys and types of metadata, and any text", () => {
  const comment = {
    body: `"\\\n\u2028👍${"long ".repeat(2_000)}`,
    metadata: { 'a"b': "1", line: 1.5, open: false, toJSON: "text" },
  };
  expect(roundTrip(Comment, comment)).toEqual(comment);
});

it("writes each branch of a union with its own fields", () => {
  const branches = ["a", "b", "c"].map((name) => Type.Object({ type: Type.Literal(name), [name]: Type.Integer() }));
  const values = ["c", "a", "b"].map((type) => ({ type, a: 1, b: 2, c: 3 }));
  expect(roundTrip(Type.Array(Type.Union(branches)), values)).toEqual([
    { type: "c", c: 3 },
    { type: "a", a: 1 },
    { type: "b", b: 2 },
  ]);
});

it("refuses a union whose branches it cannot tell apart", () => {
  const schema = Type.Union([Type.Object({ a: Type.String() }), Type.Object({ b: Type.String() })]);
  expect(() => roundTrip(schema, { b: "" })).toThrow("literal `type` field");
});
