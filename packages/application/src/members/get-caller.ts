import type { Caller, Member, Role } from "@threadline/domain";
import { changeCursor } from "../changes/change-event.ts";
import type { Context } from "../ports.ts";
import { getMembers } from "./get-members.ts";

export interface CallerView extends Member {
  workspace: string;
  role: Role;
  isRestricted: boolean;
  resourceTypes: string[];
  hasGitHub: boolean;
  changeCursor: string;
}

export async function getCaller(context: Context, caller: Caller): Promise<CallerView> {
  const { workspace, subject, role, scope } = await context.access.viewerOf(caller);
  const [[member], head, mirror] = await Promise.all([
    getMembers(context.read(workspace), [subject]),
    context.stores.changes.head(workspace),
    context.stores.mirror.state(workspace),
  ]);
  return {
    ...member,
    subject,
    workspace,
    role,
    isRestricted: scope !== undefined,
    resourceTypes: [...context.resourceTypes],
    hasGitHub: mirror.head > 0,
    changeCursor: changeCursor(head),
  };
}
