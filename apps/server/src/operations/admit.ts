import { type Context, recordProfile, type WorkspaceView } from "@threadline/application";
import { type Caller, MemberStatusPolicy, workspaceGone } from "@threadline/domain";

export type Admit = (caller: Caller) => Promise<WorkspaceView>;

/**
 * One shared query says whether a caller may come in, and brings the cache up to date. `recorded` has those whose
 * profiles are stored. A remembered token keeps its Caller, so that is done once for a token and not for each request.
 */
export function createAdmit(context: Context, recorded: WeakSet<Caller>): Admit {
  return async (caller) => {
    const view = await context.stores.workspaces.view(caller.workspace);
    if (view.isDeleted) throw workspaceGone();
    MemberStatusPolicy.assertAdmitted(caller, await view.statusOf(caller.subject));
    if (recorded.has(caller)) return view;
    const hasChanged = await recordProfile(context, caller);
    recorded.add(caller);
    // Or this request would get its own old name from the cache.
    return hasChanged ? context.stores.workspaces.view(caller.workspace) : view;
  };
}
