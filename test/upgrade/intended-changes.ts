import type { Exchange } from "./exchange.ts";

/**
 * Where today's answers differ from a release's on purpose. Each function edits a recorded answer in place, into what
 * is expected now. A new field needs no entry. A matcher such as `expect.any(String)` can stand for a value.
 */
export const INTENDED_CHANGES: ((exchange: Exchange) => void)[] = [];
