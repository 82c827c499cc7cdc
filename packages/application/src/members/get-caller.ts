import type { Caller, Member, Role } from "@threadline/domain";
import { changeCursor } from "../changes/change-event.ts";
import type { Context } from "../ports.ts";

export interface CallerView extends Member {
  workspace: string;
  role: Role;
  isRestricted: boolean;
  resourceTypes: string[];
  hasGitHub: boolean;
  changeCursor: string;
}

export async function getCaller(
  { stores, resourceTypes }: Context,
  { workspace, subject, role, scope }: Caller,
): Promise<CallerView> {
  const [[member], head, mirror] = await Promise.all([
    stores.members.get(workspace, [subject]),
    stores.changes.head(workspace),
    stores.mirror.state(workspace),
  ]);
  return {
    ...member,
    subject,
    workspace,
    role,
    isRestricted: scope !== undefined,
    resourceTypes: [...resourceTypes],
    hasGitHub: mirror.head > 0,
    changeCursor: changeCursor(head),
  };
}
