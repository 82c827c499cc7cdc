import type { Caller } from "@threadline/domain";
import type { Context } from "../ports.ts";
import { hashKey } from "../storage/keys.ts";
import { memberStatuses, statusOf } from "./tables.ts";

export function deactivateMember(context: Context, caller: Caller, { subject }: { subject: string }): Promise<void> {
  return setDeactivated(context, caller, subject, true);
}

export function reactivateMember(context: Context, caller: Caller, { subject }: { subject: string }): Promise<void> {
  return setDeactivated(context, caller, subject, false);
}

function setDeactivated(context: Context, caller: Caller, member: string, deactivated: boolean): Promise<void> {
  return context.write(caller, { status: statusOf(member) }, ({ status }, tx) => {
    if ((status?.deactivated ?? false) === deactivated) return;
    tx.put(memberStatuses, { ...status, key: hashKey(member), deactivated });
    const kind = deactivated ? "member.deactivated" : "member.reactivated";
    tx.append({ kind, actor: caller.subject, at: tx.now, member });
  });
}
