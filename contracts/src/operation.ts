import { type ObjectOptions, type TObject, type TProperties, Type } from "@sinclair/typebox";
import type { Permission } from "@threadline/domain";

export interface Tool {
  name: string;
  description: string;
}

export interface Operation {
  method: "GET" | "POST" | "PUT" | "PATCH" | "DELETE";
  path: string;
  /** On a POST that only reads. */
  readOnly?: true;
  /** On a POST that does no harm if it is sent twice. */
  repeatable?: true;
  summary: string;
  permission: Permission;
  /**
   * One flat object on every transport. Over HTTP a field is in the path if the path names it, else in the query of
   * a GET or DELETE, else in the body; `idempotencyKey` is the `Idempotency-Key` header.
   */
  input: TObject;
  /** Absent means 204. */
  output?: TObject;
  /** The status of an answer with an output, when it is not 200. */
  status?: 201 | 202;
  /** Present if agents get the operation as an MCP tool. */
  tool?: Tool;
  /** A tool that takes only `fields`, and fills in `preset` where the agent gives nothing. */
  presetTool?: Tool & { fields: readonly string[]; preset: object };
}

/** An object that refuses fields it does not know, so a misspelt one is never dropped in silence. */
export function Fields<Properties extends TProperties>(
  properties: Properties,
  options?: ObjectOptions,
): TObject<Properties> {
  return Type.Object(properties, { additionalProperties: false, ...options });
}
