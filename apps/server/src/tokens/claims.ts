import {
  type Caller,
  LIMITS,
  ResourceAccessPolicy,
  type ResourceScope,
  storageProblem,
  strongestRole,
  type ThreadlineError,
  textProblem,
  unauthenticated,
} from "@threadline/domain";

type Claims = Record<string, unknown>;

/** Reads the claims of a token whose signature is good. Anything malformed is refused, never guessed at. */
export function callerOf(claims: Claims): Caller {
  return {
    workspace: identifier(claims, "workspace", LIMITS.workspaceLength),
    subject: identifier(claims, "sub", LIMITS.subjectLength),
    role: strongestRole(strings("roles", claims.roles ?? [])),
    // Null is not absence here: a host's failed lookup must not open the whole workspace.
    scope: claims.resources === undefined ? undefined : scopeOf(strings("resources", claims.resources)),
    agent: agentOf(claims.agent ?? false),
  };
}

function identifier(claims: Claims, name: string, maxLength: number): string {
  const value = claims[name];
  if (typeof value !== "string") throw badClaim(name, value === undefined ? "is required" : "must be a string");
  const problem = textProblem(value, maxLength);
  if (problem) throw badClaim(name, problem);
  return value;
}

function strings(name: string, value: unknown): string[] {
  if (!Array.isArray(value) || !value.every((item) => typeof item === "string")) {
    throw badClaim(name, "must be an array of strings");
  }
  const problem = storageProblem(value.join());
  if (problem) throw badClaim(name, problem);
  return value;
}

function scopeOf(patterns: string[]): ResourceScope {
  const malformed = patterns.find((pattern) => !ResourceAccessPolicy.isPattern(pattern));
  if (malformed === undefined) return ResourceAccessPolicy.scopeOf(patterns);
  throw badClaim("resources", `takes entries such as "run:42" and "dataset:acme/*", not ${JSON.stringify(malformed)}`);
}

function agentOf(value: unknown): true | undefined {
  if (typeof value !== "boolean") throw badClaim("agent", "must be true or false");
  return value || undefined;
}

function badClaim(name: string, problem: string): ThreadlineError {
  return unauthenticated(`The token's "${name}" claim ${problem}.`, { field: name });
}
