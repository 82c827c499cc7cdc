import { hash, timingSafeEqual } from "node:crypto";
import { type Caller, LIMITS, textProblem, unauthenticated } from "@threadline/domain";

/**
 * The command sends this header to act in any workspace of a server on its own machine. The key is made at each start
 * and kept in the owner-only data folder, or in memory. A long-running server on PostgreSQL has no key.
 */
export function operatorAuthorization(key: string, workspace = "-"): string {
  return `Operator ${key} ${encodeURIComponent(workspace)}`;
}

/** Gives nothing for a header of another scheme. */
export function operatorOf(key: string | undefined, authorization: string | undefined): Caller | undefined {
  if (!key || !authorization?.startsWith("Operator ")) return undefined;
  const [, given = "", encoded = ""] = authorization.split(" ");
  if (!timingSafeEqual(hash("sha256", given, "buffer"), hash("sha256", key, "buffer"))) {
    throw unauthenticated("That is not this server's operator key.");
  }
  const workspace = decodeURIComponent(encoded);
  const problem = textProblem(workspace, LIMITS.workspaceLength);
  if (problem) throw unauthenticated(`The workspace ${problem}.`);
  return { workspace, subject: "threadline-cli", role: "service" };
}
