import { callOf } from "@threadline/client";
import { type Input, type OperationName, type Output, operations } from "@threadline/contracts";
import type { Exchange } from "./http.ts";

/** The elements' own client lays out the request. */
export function exchangeOf<Name extends OperationName>(
  token: string,
  name: Name,
  input: Input<Name>,
): Exchange<Output<Name>> {
  const request = callOf(operations[name], input);
  request.headers.authorization = `Bearer ${token}`;
  return { request, read: (answer) => answer as Output<Name> };
}
