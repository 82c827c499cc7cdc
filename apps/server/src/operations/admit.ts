import { type Context, recordProfile, type WorkspaceView } from "@threadline/application";
import { type Caller, MemberStatusPolicy, workspaceGone } from "@threadline/domain";

export type Admit = (caller: Caller) => Promise<WorkspaceView>;

/** Every request starts here. One shared query says whether its caller may come in, and brings the cache up to date. */
export function createAdmit(context: Context): Admit {
  // A remembered token keeps its Caller, so a profile is recorded once for each token and not for each request.
  const recorded = new WeakSet<Caller>();

  return async (caller) => {
    const view = await context.stores.workspaces.view(caller.workspace);
    if (view.isDeleted) throw workspaceGone();
    MemberStatusPolicy.assertAdmitted(caller, await view.statusOf(caller.subject));
    if (!recorded.has(caller)) {
      await recordProfile(context, caller);
      recorded.add(caller);
    }
    return view;
  };
}
