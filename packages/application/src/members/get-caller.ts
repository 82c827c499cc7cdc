import { type Caller, type Member, ResourceAccessPolicy, type Role } from "@threadline/domain";
import { changeCursor } from "../changes/change-event.ts";
import type { Context } from "../ports.ts";
import { getMembers } from "./get-members.ts";

export interface CallerView extends Member {
  workspace: string;
  role: Role;
  guest?: true;
  isRestricted: boolean;
  resources?: string[];
  resourceTypes: string[];
  maxFileBytes: number;
  hasGitHub: boolean;
  hasPresence: boolean;
  changeCursor: string;
}

export async function getCaller(context: Context, caller: Caller): Promise<CallerView> {
  const viewer = await context.access.viewerOf(caller);
  const { workspace, subject, role, guest } = viewer;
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
    guest,
    isRestricted: ResourceAccessPolicy.isRestricted(viewer),
    resources: caller.resourcesClaim && ResourceAccessPolicy.patternsOf(caller.resourcesClaim),
    resourceTypes: [...context.resourceTypes],
    maxFileBytes: context.attachments.limits.fileBytes,
    hasGitHub: mirror.head > 0,
    hasPresence: context.hasPresence,
    changeCursor: changeCursor(head),
  };
}
