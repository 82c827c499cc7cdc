import { Fields, type Operation } from "../operation.ts";
import { Subject } from "../scalars.ts";

export const MemberRef = Fields({ subject: Subject });

export const lifecycleOperations = {
  deactivateMember: {
    method: "DELETE",
    path: "/members/:subject",
    summary: "Stop a member's tokens, streams, notifications and suggestions, and keep their history",
    permission: "workspace:manage",
    input: MemberRef,
  },
  reactivateMember: {
    method: "POST",
    path: "/members/:subject/reactivate",
    repeatable: true,
    summary: "Undo a deactivation",
    permission: "workspace:manage",
    input: MemberRef,
  },
  eraseMember: {
    method: "POST",
    path: "/members/:subject/erase",
    repeatable: true,
    summary: "Remove a person's profile, text, revisions, reactions and identity for good",
    permission: "workspace:manage",
    input: MemberRef,
  },
  deleteWorkspace: {
    method: "DELETE",
    path: "/workspace",
    summary: "Remove everything of the token's workspace for good",
    permission: "workspace:manage",
    input: Fields({}),
  },
} as const satisfies Record<string, Operation>;
