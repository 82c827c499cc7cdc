import type { Caller } from "../access/caller.ts";
import { gone, type ThreadlineError, unauthenticated } from "../errors.ts";

/** What keeps a subject out. It is stored under a hash of the subject, so an erased person's id is not kept. */
export interface Bar {
  deactivated: boolean;
  erasedAt?: string;
}

export const StandingPolicy = {
  /** Checked on every request, however well its token is remembered. */
  assertAdmitted({ issuedAt = 0 }: Caller, bar: Bar | undefined): void {
    if (bar?.deactivated) throw unauthenticated("This user has been deactivated.", { reason: "deactivated" });
    if (bar?.erasedAt && issuedAt <= Date.parse(bar.erasedAt)) {
      throw unauthenticated('This user was erased. Only a token with a later "iat" starts them afresh.', {
        reason: "erased",
      });
    }
  },

  /** Whether something that happened at that time may reach their inbox. */
  mayNotify(bar: Bar | undefined, at: string): boolean {
    return !bar?.deactivated && !StandingPolicy.wasErasedSince(bar, at);
  },

  wasErasedSince(bar: Bar | undefined, at: string): boolean {
    return bar?.erasedAt !== undefined && at <= bar.erasedAt;
  },
};

export function workspaceGone(): ThreadlineError {
  return gone("This workspace has been deleted.");
}
