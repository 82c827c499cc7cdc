import { type Context, recordProfile } from "@threadline/application";
import { type Caller, StandingPolicy, workspaceGone } from "@threadline/domain";
import type { Checked, CheckWorkspace } from "@threadline/persistence-pg";

export type Admit = (caller: Caller) => Promise<Checked>;

/** Every request starts here. One shared query says whether its caller may come in, and brings the cache up to date. */
export function createAdmit(context: Context, check: CheckWorkspace): Admit {
  // A remembered token keeps its Caller, so a profile is recorded once for each token and not for each request.
  const recorded = new WeakSet<Caller>();

  return async (caller) => {
    const checked = await check(caller.workspace);
    if (checked.isDeleted) throw workspaceGone();
    StandingPolicy.assertAdmitted(caller, checked.barOf(caller.subject));
    if (!recorded.has(caller)) {
      await recordProfile(context, caller);
      recorded.add(caller);
    }
    return checked;
  };
}
