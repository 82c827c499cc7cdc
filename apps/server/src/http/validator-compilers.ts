import type { TSchema } from "@sinclair/typebox";
import { invalidField } from "@threadline/domain";
import type { FastifySchemaCompiler } from "fastify";
import { validateInput } from "../operations/validate-input.ts";

type Part = Record<string, unknown>;

/** Gives a part of a request the types of its schema, and refuses it in our words if it does not fit. */
export const convertAndValidate = compilerOf((schema, part, isText) => {
  if (isText) convert(schema, part);
  validateInput(schema, part);
});

/**
 * For operations. `invoke` validates all their parts as one input once the caller is authorized, so that 403 comes
 * before 400 and MCP gives the same messages.
 */
export const convertOnly = compilerOf((schema, part, isText) => {
  if (isText) convert(schema, part);
});

function compilerOf(check: (schema: TSchema, part: Part, isText: boolean) => void): FastifySchemaCompiler<unknown> {
  return ({ schema, httpPart }) => {
    const isText = httpPart === "params" || httpPart === "querystring";
    return (part: Part) => {
      try {
        check(schema as TSchema, part, isText);
        return true;
      } catch (error) {
        return { error: error as Error };
      }
    };
  };
}

function convert({ properties }: TSchema, part: Part): void {
  for (const field in part) {
    const given = part[field] as string | string[];
    const schema: TSchema | undefined = properties[field];
    part[field] = schema?.type === "array" ? [given].flat() : fromText(schema, single(field, given));
  }
}

function single(field: string, given: string | string[]): string {
  if (!Array.isArray(given)) return given;
  if (new Set(given).size > 1) throw invalidField(field, "is given twice");
  return given[0] as string;
}

/** Text that is not of the field's type stays text, so that validation refuses it by name. */
function fromText(schema: TSchema | undefined, text: string): unknown {
  if (!schema?.type || schema.type === "string") return text;
  if (schema.type === "boolean" && text === "") return true;
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}
