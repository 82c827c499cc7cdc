export interface JsonLimits {
  depth: number;
  values: number;
  /** Objects, arrays and named fields together. Each costs many times what a number or a string in a list does. */
  structures: number;
}

/** The largest operation, a sync of members, has a few thousand values. */
export const REQUEST_JSON: JsonLimits = { depth: 200, values: 50_000, structures: 50_000 };

/** GitHub's largest event is a push of 2,048 commits, with some 50,000 structures and a string for each changed file. */
export const PAYLOAD_JSON: JsonLimits = { depth: 200, values: 1_000_000, structures: 250_000 };

const QUOTE = 0x22;
const COMMA = 0x2c;
const COLON = 0x3a;
const BACKSLASH = 0x5c;
const OPEN_ARRAY = 0x5b;
const CLOSE_ARRAY = 0x5d;
const OPEN_OBJECT = 0x7b;
const CLOSE_OBJECT = 0x7d;

/** Says which limit some JSON is over, without parsing it: parsed, `[{},{},…]` takes twenty times its size. */
export function jsonProblem(bytes: Uint8Array, limits: JsonLimits): string | undefined {
  let depth = 0;
  let values = 1;
  let structures = 0;
  for (let at = 0; at < bytes.length; at++) {
    switch (bytes[at]) {
      case QUOTE:
        at = endOfString(bytes, at);
        continue;
      case OPEN_ARRAY:
      case OPEN_OBJECT:
        depth += 1;
        structures += 1;
        break;
      case CLOSE_ARRAY:
      case CLOSE_OBJECT:
        depth -= 1;
        continue;
      case COLON:
        structures += 1;
        break;
      case COMMA:
        values += 1;
        break;
      default:
        continue;
    }
    if (depth > limits.depth) return `is nested more than ${limits.depth} deep`;
    if (values > limits.values) return `has more than ${limits.values} values`;
    if (structures > limits.structures) return `has more than ${limits.structures} objects, arrays and fields`;
  }
  return undefined;
}

function endOfString(bytes: Uint8Array, start: number): number {
  let at = start + 1;
  while (at < bytes.length && bytes[at] !== QUOTE) at += bytes[at] === BACKSLASH ? 2 : 1;
  return at;
}
